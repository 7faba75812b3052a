/** A tournament's casters. The organiser appoints and dismisses them here. */

import { api } from "../../net/api.js";
import { card } from "../../ui/data-table.js";
import { confirmFirst } from "../../ui/dialog.js";
import { button, el, setText } from "../../ui/dom.js";
import { attempt, openForm, textField } from "../../ui/form.js";
import { iconButton } from "../../ui/icons.js";
import { drawnOnChange } from "../../ui/parts.js";
import { playerLink } from "../../ui/player.js";
import { isLive } from "./summary.js";
import { casters as text } from "./text.js";

/** @import { PlayerName, TournamentPage } from "../../net/schema.js" */

/**
 * @param {string} id
 * @param {() => void} onDone
 */
export function castersCard(id, onDone) {
  const list = drawnOnChange(el("ul", { class: "caster-list" }), drawCasters);
  const about = el("p", { class: "muted small" }, text.about);
  const waiting = el("p", { class: "small", role: "status" });
  const appoint = button(text.appoint, askWhom);
  const element = card(text.title, list.element, about, waiting, appoint);
  let hasStarted = false;

  function askWhom() {
    openForm(text.appoint, text.appointDetail, {
      verb: text.appointVerb,
      fields: [textField(text.who, { name: "player", dir: "auto", autocomplete: "off" })],
      submit: ({ player }) =>
        api("POST /tournaments/{id}/casters", { id, body: { player } }).then(onDone),
    });
  }

  /** @param {PlayerName} caster */
  function dismiss({ id: player, name }) {
    const detail = hasStarted ? text.dismissForGood : text.dismissDetail;
    const request = () => api("DELETE /tournaments/{id}/casters/{player}", { id, player });
    confirmFirst({ title: text.confirmDismissal({ name }), detail, verb: text.dismissVerb }, () =>
      attempt(request).then(onDone),
    );
  }

  /** @param {{ casters: PlayerName[], dismisses: boolean }} shown */
  function drawCasters({ casters, dismisses }) {
    return casters.map((caster) =>
      el(
        "li",
        {},
        playerLink(caster),
        dismisses &&
          iconButton("close", text.dismiss({ name: caster.name }), () => dismiss(caster)),
      ),
    );
  }

  return {
    element,
    /** @param {TournamentPage} page */
    show({ tournament, manages, yet_to_agree }) {
      const { casters } = tournament;
      hasStarted = tournament.state !== "scheduled";
      appoint.hidden = !manages || hasStarted;
      element.hidden = appoint.hidden && !casters.length;
      list.element.hidden = !casters.length;
      list.show({ casters, dismisses: manages && isLive(tournament) });
      waiting.hidden = !yet_to_agree || !isLive(tournament);
      setText(waiting, text.yetToAgree({ count: yet_to_agree }));
    },
  };
}
