/** A link to send to friends. */

import { copyLink } from "../../ui/copy.js";
import { button, el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { LOOPBACK_COMMANDS } from "./invitation.js";
import { lobby } from "./text.js";

/**
 * The link, at an address that a friend can reach, and a button that copies it.
 * @param {string} path
 * @param {string} label
 * @param {import("../../net/server-info.js").Reach} server
 */
export function linkField(path, label, { invite_base, reach, proxied }) {
  const value = invite_base + path;
  const link = el("input", { class: "input", readonly: true, "aria-label": label, value });
  link.addEventListener("focus", () => link.select());
  const copy = button([icon("copy"), lobby.copy], () => copyLink(value), "primary");
  const { title } = lobby.loopback;
  const advice = proxied ? lobby.loopback.proxied : lobby.loopback.network;
  const commands = proxied ? LOOPBACK_COMMANDS.proxied : LOOPBACK_COMMANDS.network;
  const remedy = commands.flatMap((command) => [el("br"), el("code", {}, command)]);
  return el(
    "div",
    { class: "stack" },
    el("div", { class: "input-row" }, link, copy),
    reach === "network" && el("p", { class: "muted small" }, lobby.networkReach),
    reach === "loopback" &&
      el("p", { class: "muted small" }, el("strong", {}, title), el("br"), advice, ...remedy),
  );
}
