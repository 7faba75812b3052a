/** Beside a lone walker's field: its settings, the way to a race, and how to play. */

import { crossing as text } from "../text/crossing.js";
import { el, linkButton } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { settingsForm } from "./settings.js";

/** @param {(change: import("../net/protocol.js").SettingsChange) => void} change */
export function soloCard(change) {
  const form = settingsForm(change);
  const race = linkButton([icon("race"), text.race], "/crossing?race", "large");
  const heading = el("h1", {}, text.title);
  const element = el("section", { class: "card game-panel" }, heading, form.element, race);
  return { element, show: form.show };
}

export function howToCross() {
  const { title, rule, mouse, touch } = text.howTo;
  const controls = matchMedia("(pointer: coarse)").matches ? touch : mouse;
  const lines = [rule, controls].map((line) => el("p", { class: "muted small" }, line));
  return el("section", { class: "how-to-cross" }, el("h2", {}, title), ...lines);
}
