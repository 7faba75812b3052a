/** Makes a challenge link of a cleared board, and hands it over. */

import { linkField } from "../../game/lobby/link-field.js";
import { ApiError, api } from "../../net/api.js";
import { fetchServerInfo } from "../../net/server-info.js";
import { openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { describeAids } from "./aids.js";
import { challenges } from "./text.js";

const text = challenges.invite;

let asking = false;

/**
 * @param {string} gameId A public game whose board this player cleared.
 * @param {HTMLElement} opener Once it has left the page, the link is no longer wanted.
 */
export async function offerLink(gameId, opener) {
  if (asking) {
    return;
  }
  asking = true;
  try {
    const making = api("POST /games/{id}/challenge", { id: gameId });
    const [{ id, aids }, server] = await Promise.all([making, fetchServerInfo()]);
    if (opener.isConnected) {
      showLink(id, aids, server);
    }
  } catch (error) {
    if (!(error instanceof ApiError)) {
      throw error;
    }
    toast(error.message);
  } finally {
    asking = false;
  }
}

/**
 * Shown, not copied at once: some browsers copy only straight after a click.
 * @param {string} id
 * @param {import("./aids.js").Aid[]} aids
 * @param {import("../../net/server-info.js").Reach} server
 */
function showLink(id, aids, server) {
  const field = linkField(`/c/${id}`, text.label, server);
  const whoTried = el("a", { href: `/c/${id}`, onclick: () => dialog.close() }, text.whoTried);
  const detail = el("p", { class: "muted" }, text.detail);
  const aided =
    aids.length > 0 && el("p", { class: "muted small" }, text.aided({ aids: describeAids(aids) }));
  const body = el("div", { class: "stack" }, detail, aided, field, whoTried);
  const dialog = openDialog(text.title, body);
  field.querySelector("button")?.focus();
}
