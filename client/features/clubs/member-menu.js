/** What the owner and the admins can do about a member. */

import { api } from "../../net/api.js";
import { confirmFirst, openDialog } from "../../ui/dialog.js";
import { button, el } from "../../ui/dom.js";
import { attempt } from "../../ui/form.js";
import { memberSteps as text } from "./text.js";

/**
 * @import { ClubMember, ClubView } from "../../net/schema.js"
 * @typedef {object} Step
 * @property {{ label: string, detail: string }} words
 * @property {string} [question] Asked first, if the step is hard to take back.
 * @property {() => Promise<unknown>} take
 */

/**
 * @param {string} id
 * @param {ClubView["role"]} viewersRole
 * @param {ClubMember} member
 * @returns {Step[]}
 */
export function stepsFor(id, viewersRole, { player: { id: player, name, guest }, role }) {
  /** @param {ClubMember["role"]} wanted */
  const give = (wanted) => () =>
    api("PUT /clubs/{id}/members/{player}", { id, player, body: { role: wanted } });
  const removal = {
    words: text.remove,
    question: text.confirmRemoval({ name }),
    take: () => api("DELETE /clubs/{id}/members/{player}", { id, player }),
  };
  if (viewersRole !== "owner" || role === "owner") {
    return viewersRole === "admin" && role === "member" ? [removal] : [];
  }
  const question = text.confirmHandOver({ name });
  return [
    role === "admin"
      ? { words: text.demote, take: give("member") }
      : { words: text.promote, take: give("admin") },
    ...(guest ? [] : [{ words: text.handOver, question, take: give("owner") }]),
    removal,
  ];
}

/**
 * @param {string} name
 * @param {Step[]} steps
 * @param {() => void} refresh
 */
export function openMemberMenu(name, steps, refresh) {
  const buttons = steps.map(({ words: { label, detail }, question, take }) =>
    button([label, el("small", { class: "muted" }, detail)], () => {
      const go = () => attempt(take).then(refresh);
      dialog.close();
      return question ? confirmFirst({ title: question, detail, verb: label }, go) : go();
    }),
  );
  const dialog = openDialog(name, el("div", { class: "member-menu" }, ...buttons));
}
