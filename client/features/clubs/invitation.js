/** A club's link, to copy or to scan. */

import { api } from "../../net/api.js";
import { fetchServerInfo } from "../../net/server-info.js";
import { isInviteOnly } from "../../net/site.js";
import { copyLink } from "../../ui/copy.js";
import { openDialog } from "../../ui/dialog.js";
import { button, el } from "../../ui/dom.js";
import { attempt } from "../../ui/form.js";
import { formatMoment } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { clubLink as text } from "./text.js";

/**
 * @import { ClubLink } from "../../net/schema.js"
 * @typedef {ClubLink & { url: string, isLocal: boolean }} SharedLink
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
  const server = await fetchServerInfo();
  const url = `${server.invite_base}/join/${link.invite}`;
  return { ...link, url, isLocal: server.reach === "loopback" };
}

/** @param {SharedLink} link */
export function linkParts({ url, expires_at: expiresAt, isLocal }) {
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
    const detail = el("p", { class: "muted" }, text.detail);
    if (!document.querySelector("dialog[open]")) {
      const content = el("div", { class: "club-link" }, detail, ...linkParts(link), qrCode);
      openDialog(text.title, content);
    }
  });
}
