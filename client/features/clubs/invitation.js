/** A club's link, to copy or to scan. */

import { api } from "../../net/api.js";
import { currentPlayer } from "../../net/identity.js";
import { fetchServerInfo } from "../../net/server-info.js";
import { isInviteOnly } from "../../net/site.js";
import { copyLink } from "../../ui/copy.js";
import { openDialog } from "../../ui/dialog.js";
import { button, el, linkButton } from "../../ui/dom.js";
import { attempt } from "../../ui/form.js";
import { formatMoment } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { clubLink as text } from "./text.js";

/**
 * @import { ClubLink } from "../../net/schema.js"
 * @typedef {ClubLink & { url: string, isLocal: boolean, mayAdmit: boolean }} SharedLink
 */

/** @param {string} id */
export async function fetchLink(id) {
  return sharedLink(await api("GET /clubs/{id}/invite", { id }));
}

/**
 * At an address that a friend can reach.
 * @param {ClubLink} link
 * @returns {Promise<SharedLink>}
 */
export async function sharedLink(link) {
  const [server, mayAdmit] = await Promise.all([fetchServerInfo(), isInviteOnly && isModerator()]);
  const url = `${server.invite_base}/join/${link.invite}`;
  return { ...link, url, isLocal: server.reach === "loopback", mayAdmit };
}

async function isModerator() {
  const [{ moderators }, player] = await Promise.all([api("GET /about"), currentPlayer()]);
  return moderators.some(({ id }) => id === player?.id);
}

/**
 * On an invite-only server, the link is not for just anyone.
 * @param {string} [forAnyone]
 */
export function whoCanJoin(forAnyone = text.detail) {
  return el("p", { class: "muted" }, isInviteOnly ? text.forPlayers : forAnyone);
}

/** @param {string} invite The club's. */
function wayForNewcomers(invite) {
  const way = linkButton(text.forNewcomers, `/host/invitations?to=/join/${invite}`);
  way.addEventListener("click", () => way.closest("dialog")?.close());
  return way;
}

/** @param {SharedLink} link */
export function linkParts({ url, invite, expires_at: expiresAt, isLocal, mayAdmit }) {
  const attributes = { class: "input", readonly: true, value: url, "aria-label": text.label };
  const field = el("input", attributes);
  field.addEventListener("click", () => field.select());
  const copy = button([icon("copy"), text.copy], () => copyLink(url), "primary");
  const hasExpired = expiresAt !== null && Date.parse(expiresAt) <= Date.now();
  const lifetime = expiresAt ? text.expires({ moment: formatMoment(expiresAt) }) : text.lasts;
  return [
    el("div", { class: "input-row" }, field, copy),
    hasExpired
      ? el("p", { class: "problem" }, text.expired)
      : el("p", { class: "muted small" }, lifetime),
    isInviteOnly && el("p", { class: "muted small" }, text.inviteOnly),
    mayAdmit && !hasExpired && wayForNewcomers(invite),
    isLocal && el("p", { class: "held-note small" }, icon("alert"), text.local),
  ];
}

/** @param {string} id */
export function openInvitation(id) {
  attempt(async () => {
    const link = await fetchLink(id);
    // The value only keeps a browser from showing the picture of a link that has been replaced.
    const source = `/api/v1/clubs/${id}/qr?${link.invite.slice(0, 4)}`;
    const qrCode = el("img", { class: "club-qr-code", src: source, alt: text.qrCode });
    if (!document.querySelector("dialog[open]")) {
      const content = el("div", { class: "club-link" }, whoCanJoin(), ...linkParts(link), qrCode);
      openDialog(text.title, content);
    }
  });
}
