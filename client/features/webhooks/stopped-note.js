/** Tells a club's admins that its posts have stopped, and why. */

import { api } from "../../net/api.js";
import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { posts, webhook as text } from "./text.js";

/**
 * @param {keyof typeof posts.causes} problem
 * @param {import("../../ui/dom.js").Child} action
 */
export function stoppedNote(problem, action) {
  const words = el("p", {}, el("strong", {}, text.stopped), " ", posts.causes[problem]);
  const body = el("div", { class: "stack" }, words, action && el("p", {}, action));
  return el("div", { class: "held-note", role: "status" }, icon("alert"), body);
}

/**
 * For the club's main page, since admins seldom open the one for posts.
 * @param {string} id The club's, of which the viewer is an admin.
 * @returns {Promise<HTMLElement | null>} Null if all is well, or if no answer came.
 */
export async function noteIfStopped(id) {
  const page = await api("GET /clubs/{id}/webhook", { id }).catch(() => null);
  const problem = page?.webhook?.problem;
  return problem ? stoppedNote(problem, el("a", { href: `/clubs/${id}/posts` }, text.see)) : null;
}
