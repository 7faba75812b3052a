/** "Stream this": the address of a broadcast for streaming software. */

import { copyLink } from "../../ui/copy.js";
import { openDialog } from "../../ui/dialog.js";
import { button, el } from "../../ui/dom.js";
import { switchField } from "../../ui/fields.js";
import { stream as text } from "./text.js";

/**
 * No address holds a login: one that did would give every board to whoever saw it.
 * @param {boolean} casts Whether the viewer is a caster of what is on.
 */
export function openStreamDialog(casts) {
  const page = location.origin + location.pathname;
  const choices = { transparent: false, dark: false, caster: false };
  const naming = { "aria-label": text.address, dir: "ltr" };
  const address = el("input", { class: "input", readonly: true, ...naming });
  const preview = el("a", { class: "button", target: "_blank" }, text.preview);

  function update() {
    const chosen = Object.entries(choices).flatMap(([name, isOn]) => (isOn ? [name] : []));
    address.value = `${page}?${["stream", ...chosen].join("&")}`;
    preview.href = address.value;
  }

  /** @param {keyof typeof choices} name */
  function choice(name) {
    return switchField(text[name], (isOn) => {
      choices[name] = isOn;
      update();
    }).element;
  }

  update();
  address.addEventListener("focus", () => address.select());
  const copy = button(text.copy, () => copyLink(address.value), "primary");
  const content = el(
    "div",
    { class: "stack" },
    el("p", { class: "muted" }, text.intro),
    choice("transparent"),
    choice("dark"),
    casts && choice("caster"),
    address,
    el("p", { class: "muted small" }, text.asStranger),
  );
  openDialog(text.open, content, el("div", { class: "actions" }, preview, copy));
}
