import { tournaments as text } from "../text/tournaments.js";
import { el } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { playerLink } from "../ui/player.js";
import { drawnOnChange } from "./parts.js";

/** @import { Line, Page } from "./answers.js" */

export function podium() {
  const steps = drawnOnChange(
    el("ol", { class: "podium", "aria-label": text.podium }),
    (/** @type {Line[]} */ lines) =>
      lines.map(({ rank, player }) =>
        el(
          "li",
          { class: `card medal place-${rank}` },
          el("span", { class: "emblem" }, icon("trophy")),
          playerLink(player),
          el("p", { class: "muted small" }, text.placeNames[rank - 1]),
        ),
      ),
  );
  return {
    element: steps.element,
    /** @param {Page} page */
    show({ standings }) {
      const holders = standings.filter(({ trophy }) => trophy);
      steps.element.hidden = !holders.length;
      steps.show(holders);
    },
  };
}
