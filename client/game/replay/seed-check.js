/** Checks a published seed against the commitment, and says how that went. */

import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { chip } from "../../ui/player.js";
import { commitmentSeen } from "./commitments.js";
import { sha256 } from "./sha256.js";
import { replay } from "./text.js";

const text = replay.seedCheck;

/** What stands in its place for one who cleared a board that others can still play. */
export function stillSecret() {
  const { label, title, detail } = replay.secret;
  const header = el(
    "header",
    {},
    el("span", { class: "emblem" }, icon("key")),
    el("h2", {}, title),
  );
  const words = el("p", { class: "muted small" }, detail);
  return { card: el("section", { class: "card seed-check" }, header, words), label: chip(label) };
}

/** @param {import("../../net/schema.js").ReplayDocument} game */
export function seedCheck({ id, seed, commitment, settings }) {
  if (seed === null) {
    return stillSecret();
  }
  const witnessed = commitmentSeen(id);
  const promised = witnessed ?? commitment;
  const hash = sha256(seed);
  const holds = hash === promised;
  const words = holds ? text.holds : text.broken;
  /** @type {(label: string, value: string) => HTMLElement[]} */
  const fact = (label, value) => [el("dt", {}, label), el("dd", {}, el("code", {}, value))];
  const card = el(
    "section",
    { class: "card seed-check", "aria-label": text.title },
    el(
      "header",
      {},
      el(
        "span",
        { class: holds ? "emblem good" : "emblem broken" },
        icon(holds ? "check" : "alert"),
      ),
      el("h2", {}, words.title),
    ),
    el("p", { class: "muted small" }, witnessed ? words.witnessed : words.reported),
    settings.typed_seed && el("p", { class: "muted small" }, text.known),
    el(
      "details",
      { open: !holds },
      el("summary", {}, text.show),
      el(
        "dl",
        {},
        ...fact(text.seed, seed),
        ...fact(text.hash, hash),
        ...fact(text.commitment, promised),
      ),
    ),
  );
  return { card, label: chip(words.label, holds ? "good" : "warn") };
}
