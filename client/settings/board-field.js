import { settings as text } from "../text/settings.js";
import { el } from "../ui/dom.js";
import { choiceField, numberInput } from "../ui/fields.js";
import { MAX_SIDE } from "./levels.js";

/** @import { Settings, SettingsChange } from "../net/protocol.js" */

const DIMENSIONS = /** @type {const} */ (["width", "height", "mines"]);

/**
 * A level, or a custom size.
 * @param {(change: SettingsChange) => void} onChange
 * @returns {import("../ui/fields.js").Field<Settings>}
 */
export function boardField(onChange) {
  const inputs = {
    width: numberInput({ min: 1, max: MAX_SIDE }),
    height: numberInput({ min: 1, max: MAX_SIDE }),
    mines: numberInput({ min: 1, max: MAX_SIDE * MAX_SIDE }),
  };
  const labels = DIMENSIONS.map((name) =>
    el("label", { class: "field" }, el("span", {}, text[name]), inputs[name]),
  );
  const size = el("div", { class: "size-fields" }, ...labels);
  let customChosen = false;
  let edited = false;

  const levels = choiceField({ label: text.board, options: text.levels }, (level) => {
    customChosen = level === "custom";
    size.hidden = !customChosen;
    if (!customChosen) {
      edited = false;
      onChange({ level });
    }
  });

  // The three numbers only make sense together, so they go out when the player is done with all.
  function commit() {
    const [width, height, mines] = DIMENSIONS.map((name) => inputs[name].valueAsNumber);
    if (edited && DIMENSIONS.every((name) => inputs[name].reportValidity())) {
      edited = false;
      onChange({ width, height, mines });
    }
  }

  size.addEventListener("input", () => {
    edited = true;
    inputs.mines.max = String(inputs.width.valueAsNumber * inputs.height.valueAsNumber - 1);
  });
  size.addEventListener("keydown", (event) => event.key === "Enter" && commit());
  size.addEventListener("focusout", ({ relatedTarget }) => {
    if (!size.contains(/** @type {Node | null} */ (relatedTarget))) {
      commit();
    }
  });

  return {
    element: el("div", { class: "board-field" }, levels.element, size),
    show(settings) {
      const level = customChosen ? null : settings.level;
      levels.show(level ?? "custom");
      size.hidden = level !== null;
      if (!edited) {
        inputs.mines.max = String(settings.width * settings.height - 1);
        for (const name of DIMENSIONS) {
          inputs[name].valueAsNumber = settings[name];
        }
      }
    },
  };
}
