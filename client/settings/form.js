/** The settings of any mode. It shows those that apply, and reports each change. */

import { settings as text } from "../text/settings.js";
import { button, el } from "../ui/dom.js";
import { choiceField, inlineField, numberField, switchField } from "../ui/fields.js";
import { boardField } from "./board-field.js";
import { variantField } from "./variant-field.js";

/**
 * @import { Settings, SettingsChange } from "../net/protocol.js"
 * @import { Field } from "../ui/fields.js"
 * @typedef {(change: SettingsChange) => void} OnChange
 */

/**
 * @param {OnChange} change
 * @returns {Field<Settings>}
 */
export function settingsForm(change) {
  const modes = { race: text.modes.race, shared: text.modes.shared };
  const main = [
    bind(
      choiceField({ label: text.mode, options: modes }, (mode) => change({ mode })),
      ({ mode }) => (mode === "solo" ? undefined : mode),
    ),
    bind(variantField(change), (settings) => (settings.mode === "solo" ? undefined : settings)),
    bind(boardField(change), (settings) => (settings.variant ? undefined : settings)),
    bind(
      switchField(text.noGuess, (no_guess) => change({ no_guess })),
      ({ no_guess, variant }) => (variant ? undefined : no_guess),
    ),
    bind(
      choiceField(text.grade, (grade) => change({ grade })),
      ({ no_guess, grade, variant }) => (no_guess && !variant ? (grade ?? "any") : undefined),
    ),
    bind(
      switchField(text.strict, (strict) => change({ strict })),
      ({ no_guess, strict }) => (no_guess ? Boolean(strict) : undefined),
    ),
    bind(
      switchField(text.hints, (hints) => change({ hints })),
      ({ hints }) => Boolean(hints),
    ),
    bind(
      switchField(text.goOn, (goOn) => change({ on_mine: goOn ? "freeze" : "out" })),
      ({ on_mine }) => on_mine === "freeze",
    ),
    bind(
      choiceField(text.firstClick, (first_click) => change({ first_click })),
      ({ mode, no_guess, first_click }) => (mode === "solo" && !no_guess ? first_click : undefined),
    ),
    bind(
      switchField(text.competitive, (competitive) => change({ competitive })),
      ({ mode, competitive }) => (mode === "shared" ? competitive : undefined),
    ),
    bind(
      numberField(text.lives, { min: 1, max: 99 }, (lives) => change({ lives })),
      ({ mode, competitive, lives }) => (mode === "shared" && !competitive ? lives : undefined),
    ),
    moreSettings(change),
  ];
  return group(el("div", { class: "settings-form" }), main);
}

/** @param {OnChange} change */
function moreSettings(change) {
  const details = el("details", { class: "more" }, el("summary", {}, text.more));
  const fields = group(details, [
    bind(
      numberField(text.bestOf, { min: 1, max: 15, step: 2 }, (best_of) => change({ best_of })),
      ({ best_of }) => best_of,
    ),
    bind(
      numberField(text.grace, { min: 0, max: 3600 }, (grace_s) => change({ grace_s })),
      ({ mode, grace_s }) => (mode === "race" ? grace_s : undefined),
    ),
    bind(
      switchField(text.openBoards, (open_boards) => change({ open_boards })),
      ({ mode, open_boards }) => (mode === "race" ? open_boards : undefined),
    ),
    bind(seedField(change), ({ typed_seed }) => typed_seed),
  ]);
  return bind(fields, (settings) => (settings.mode === "solo" ? undefined : settings));
}

/**
 * The server never sends a seed back before its game is over, only whether there is one.
 * @param {OnChange} change
 * @returns {Field<boolean>}
 */
export function seedField(change) {
  const input = el("input", { class: "input", autocomplete: "off", spellcheck: "false" });
  input.addEventListener("change", () => change({ seed: input.value }));
  const clear = button(text.useRandomSeed, () => change({ seed: "" }), "quiet");
  return {
    element: el("div", { class: "seed-field" }, inlineField(text.seed, input), clear),
    show(typed) {
      input.placeholder = typed ? text.seedIsSet : text.randomSeed;
      clear.hidden = !typed;
      if (!typed && input !== document.activeElement) {
        input.value = "";
      }
    },
  };
}

/**
 * @template Value
 * @param {Field<Value>} field
 * @param {(settings: Settings) => Value | undefined} valueIn Undefined hides the field.
 * @returns {Field<Settings>}
 */
export function bind(field, valueIn) {
  return {
    element: field.element,
    show(settings) {
      const value = valueIn(settings);
      field.element.hidden = value === undefined;
      if (value !== undefined) {
        field.show(value);
      }
    },
  };
}

/**
 * @param {HTMLElement} element
 * @param {Field<Settings>[]} fields
 * @returns {Field<Settings>}
 */
export function group(element, fields) {
  element.append(...fields.map((field) => field.element));
  return {
    element,
    show(settings) {
      for (const field of fields) {
        field.show(settings);
      }
    },
  };
}
