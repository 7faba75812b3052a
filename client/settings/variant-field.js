import { loadToolkit } from "../play/puzzle.js";
import { settings } from "../text/settings.js";
import { el } from "../ui/dom.js";
import { choiceField } from "../ui/fields.js";

/**
 * @import { Settings, SettingsChange } from "../net/protocol.js"
 * @import { Catalogue, Variant } from "../variants/catalogue.js"
 */

const text = settings.variant;

/**
 * The rules of a puzzle, or none, and its size. The choices load when the field is first shown.
 * @param {(change: SettingsChange) => void} onChange
 * @returns {import("../ui/fields.js").Field<Settings>}
 */
export function variantField(onChange) {
  const select = el("select", { class: "input" }, el("option", { value: "" }, text.none));
  select.addEventListener("change", () => onChange({ variant: select.value }));
  const choice = el("label", { class: "field" }, el("span", {}, text.label), select);
  const element = el("div", { class: "stack" }, choice);
  /** @type {import("../ui/fields.js").Field<string> | undefined} */
  let sizes;
  /** @type {Settings | undefined} */
  let shown;

  /** @param {Catalogue} catalogue */
  function offer(catalogue) {
    const sides = catalogue.variants.flatMap((variant) => variant.sizes.map(({ side }) => side));
    const options = Object.fromEntries(sides.map((side) => [side, text.side(side)]));
    sizes = choiceField({ label: text.size, options }, (side) =>
      onChange({ width: Number(side), height: Number(side) }),
    );
    select.append(...optionGroups(catalogue));
    element.append(sizes.element);
    refresh();
  }

  function refresh() {
    if (sizes && shown) {
      select.value = shown.variant ?? "";
      sizes.element.hidden = !shown.variant;
      sizes.show(String(shown.width));
    }
  }

  return {
    element,
    show(current) {
      if (!shown) {
        loadToolkit().then(({ catalogue }) => offer(catalogue));
      }
      shown = current;
      refresh();
    },
  };
}

/** @param {Catalogue} catalogue */
function optionGroups(catalogue) {
  /** @param {Variant} variant */
  const kindOf = ({ code, rules }) => (rules.length > 1 ? "mixed" : catalogue.rule(code).kind);
  return Object.entries(text.kinds).map(([kind, label]) => {
    const options = catalogue.variants
      .filter((variant) => kindOf(variant) === kind)
      .map(({ code, name }) => el("option", { value: code }, text.option(code, name)));
    return el("optgroup", { label }, ...options);
  });
}
