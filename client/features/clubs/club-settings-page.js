/** What a club's admins can change, at /clubs/ID/settings. */

import { common } from "../../common/text.js";
import { api } from "../../net/api.js";
import { redirect } from "../../shell/router.js";
import { card } from "../../ui/data-table.js";
import { button, el, setChildren } from "../../ui/dom.js";
import { choiceField } from "../../ui/fields.js";
import { attempt, form, openForm, textField } from "../../ui/form.js";
import { liveList, row } from "../../ui/live-list.js";
import { pager } from "../../ui/pager.js";
import { drawnOnChange, Parts } from "../../ui/parts.js";
import { playerLink } from "../../ui/player.js";
import { toast } from "../../ui/toast.js";
import { clubFields } from "./fields.js";
import { showClubPage } from "./frame.js";
import { fetchLink, linkParts } from "./invitation.js";
import { clubLink, clubSettings as text } from "./text.js";

/** @import { ClubView, PlayerName } from "../../net/schema.js" */

/** @param {import("../../shell/router.js").Visit} visit */
export function mount(visit) {
  const { id = "" } = visit.params;
  let page = 1;

  async function fetchPage() {
    // First by itself, since its refusal says best why someone cannot see this page.
    const club = await api("GET /clubs/{id}", { id });
    const removed = await api("GET /clubs/{id}/removed", { id, query: { page } });
    return { club, removed, link: await fetchLink(id) };
  }

  showClubPage(visit, "settings", fetchPage, (_, refresh) => {
    const parts = new Parts();
    const link = drawnOnChange(el("div", { class: "club-link" }), linkParts);
    const replace = button(text.replace.verb, () => askToReplaceLink(id, refresh));
    const linkCard = card(clubLink.label, link.element, el("div", { class: "actions" }, replace));
    const list = liveList((/** @type {PlayerName} */ player) => removedRow(id, player, refresh));
    const pages = pager((wanted) => {
      page = wanted;
      refresh();
    });
    const explanation = el("p", { class: "muted" }, text.removed.detail);
    const removedCard = card(text.removed.title, explanation, list.element, pages.element);
    const [left, right] = [el("div", { class: "stack" }), el("div", { class: "stack" })];
    return {
      element: el("div", { class: "club-columns even" }, left, right),
      show({ club, removed, link: current }) {
        const sources = [club.name, club.zone, club.public];
        const about = parts.keep("about", sources, () => aboutCard(club, refresh));
        const ending = parts.keep("ending", [club.name], () => endingCard(club));
        link.show(current);
        list.show(removed.players);
        pages.show(removed.page, Math.ceil(removed.total / removed.page_size));
        setChildren(left, about, removed.total > 0 && removedCard);
        setChildren(right, linkCard, club.role === "owner" && ending);
      },
    };
  });
}

/**
 * @param {ClubView} club
 * @param {() => void} refresh
 */
function aboutCard(club, refresh) {
  /** @param {Record<string, string>} values */
  async function submit({ name, zone, public: isPublic }) {
    await api("PATCH /clubs/{id}", { id: club.id, body: { name, zone, public: !!isPublic } });
    toast(text.saved);
    refresh();
  }
  return card(text.about, form({ verb: common.save, fields: clubFields(club), submit }));
}

/**
 * @param {string} id
 * @param {() => void} refresh
 */
function askToReplaceLink(id, refresh) {
  const { title, detail, verb, lifetime, done } = text.replace;
  let days = "never";
  const choice = choiceField(lifetime, (value) => {
    days = value;
  });
  choice.show(days);
  async function submit() {
    await api("POST /clubs/{id}/invite", { id, body: { days: Number(days) || null } });
    toast(done);
    refresh();
  }
  openForm(title, detail, { verb, fields: [choice.element], submit });
}

/**
 * @param {string} id
 * @param {PlayerName} player
 * @param {() => void} refresh
 */
function removedRow(id, player, refresh) {
  const allow = () =>
    attempt(async () => {
      await api("DELETE /clubs/{id}/removed/{player}", { id, player: player.id });
      toast(text.removed.allowed({ name: player.name }));
      refresh();
    });
  return row(null, [playerLink(player)], "", button(text.removed.allow, allow));
}

/** @param {ClubView} club */
function endingCard({ id, name }) {
  const words = text.deletion;
  /** @param {Record<string, string>} values */
  async function submit(values) {
    await api("DELETE /clubs/{id}", { id, body: { name: values.name } });
    toast(words.done);
    redirect("/clubs");
  }
  const ask = () => {
    const field = textField(words.confirm({ name }), { name: "name", autocomplete: "off" });
    const plan = { verb: words.verb, variant: "primary dangerous", fields: [field], submit };
    openForm(words.question, words.detail, plan);
  };
  const members = el("a", { href: `/clubs/${id}/members` }, text.membersPage);
  return card(
    words.title,
    el("p", { class: "muted" }, ...text.handOver.parts({ members })),
    el("div", { class: "actions" }, button(words.verb, ask, "dangerous")),
  );
}
