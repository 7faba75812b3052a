/** The part of a form that chooses the board of an event: a level, a custom size or a variant. */

import { el } from "../../ui/dom.js";
import { choiceField, switchField } from "../../ui/fields.js";
import { boardField } from "../settings/board-field.js";
import { changed, LEVELS } from "../settings/levels.js";
import { boardChoice as text } from "./text.js";

/** @import { VariantCard } from "../../net/schema.js" */

/**
 * @param {VariantCard[]} variants
 * @param {import("../../net/protocol.js").Settings} [first] What is chosen to begin with.
 */
export function boardChoice(variants, first) {
  let kind = first?.variant ? "variant" : "classic";
  /** @type {import("../../net/protocol.js").Settings} */
  let rules = {
    mode: "tournament",
    level: "beginner",
    ...LEVELS.beginner,
    no_guess: true,
    on_mine: "freeze",
    first_click: "safe",
    ...(first?.variant ? { on_mine: first.on_mine } : first),
  };
  const kinds = choiceField(text.kind, (chosen) => {
    kind = chosen;
    choose({});
  });
  const board = boardField(choose);
  const noGuess = switchField(text.noGuess, (no_guess) => choose({ no_guess }));
  const onMine = choiceField(text.onMine, (on_mine) => choose({ on_mine }));
  const options = variants.map(({ code, name }) => el("option", { value: code }, name));
  const variant = el("select", { class: "input", onchange: offerSides }, ...options);
  const side = el("select", { class: "input" });
  const classic = el("fieldset", { class: "field settings-form" }, board.element, noGuess.element);
  const puzzle = el(
    "div",
    { class: "settings-form" },
    el("label", { class: "field" }, el("span", {}, text.variant), variant),
    el("label", { class: "field" }, el("span", {}, text.side), side),
  );

  function offerSides() {
    const sides = variants[variant.selectedIndex].sizes.map((size) => size.side);
    side.replaceChildren(...sides.map((value) => el("option", { value }, `${value} × ${value}`)));
  }

  /** @param {import("../../net/protocol.js").SettingsChange} change */
  function choose(change) {
    rules = changed(rules, change);
    kinds.show(kind);
    board.show(rules);
    noGuess.show(rules.no_guess);
    onMine.show(rules.on_mine);
    // Disabled too, or a hidden size that is not valid would hold the form up.
    classic.hidden = classic.disabled = kind !== "classic";
    puzzle.hidden = kind === "classic";
  }

  variant.value = first?.variant ?? variant.value;
  offerSides();
  side.value = first?.variant ? String(first.width) : side.value;
  choose({});
  return {
    elements: [kinds.element, classic, puzzle, onMine.element],
    /** As the games will have them. */
    settings() {
      if (kind === "classic") {
        return rules;
      }
      const { code, sizes } = variants[variant.selectedIndex];
      const { side: width, mines } = sizes[side.selectedIndex] ?? sizes[0];
      return { ...rules, variant: code, width, height: width, mines };
    },
    /** The `settings` of the request. */
    read() {
      const { level, width, height, mines, no_guess, on_mine } = rules;
      if (kind !== "classic") {
        return { variant: variant.value, width: Number(side.value), on_mine };
      }
      return { ...(level ? { level } : { width, height, mines }), no_guess, on_mine };
    },
  };
}
