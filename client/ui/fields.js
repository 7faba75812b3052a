/** Labelled controls. Each reports what the player chose, and shows what it is told to. */

import { el } from "./dom.js";

/**
 * @template Value
 * @typedef {{ element: HTMLElement, show(value: Value): void }} Field
 */

/** @typedef {{ label: string, hint?: string }} Words */

let groupCount = 0;

/**
 * A row of options of which one is chosen.
 * @param {Words & { options: Record<string, string> }} words
 * @param {(value: string) => void} onChange
 * @returns {Field<string>}
 */
export function choiceField({ label, hint, options }, onChange) {
  groupCount += 1;
  const name = `choice-${groupCount}`;
  const row = el("div", { class: "segments" });
  for (const [value, caption] of Object.entries(options)) {
    const radio = el("input", { type: "radio", name, value, onchange: () => onChange(value) });
    row.append(el("label", {}, radio, el("span", {}, caption)));
  }
  const legend = el("legend", {}, label);
  return {
    element: el("fieldset", { class: "field" }, legend, row, hint && el("small", {}, hint)),
    show(value) {
      for (const radio of row.querySelectorAll("input")) {
        radio.checked = radio.value === value;
      }
    },
  };
}

/**
 * @param {Words} words
 * @param {(value: boolean) => void} onChange
 * @returns {Field<boolean>}
 */
export function switchField(words, onChange) {
  const input = el("input", { type: "checkbox", role: "switch", class: "switch" });
  input.addEventListener("change", () => onChange(input.checked));
  return {
    element: inlineField(words, input),
    show(value) {
      input.checked = value;
    },
  };
}

/**
 * @param {Words} words
 * @param {{ min: number, max: number, step?: number }} range
 * @param {(value: number) => void} onChange
 * @returns {Field<number>}
 */
export function numberField(words, range, onChange) {
  const input = numberInput(range);
  input.addEventListener("change", () => {
    if (input.reportValidity()) {
      onChange(input.valueAsNumber);
    }
  });
  return {
    element: inlineField(words, input),
    show(value) {
      if (input !== document.activeElement) {
        input.valueAsNumber = value;
      }
    },
  };
}

/** @param {{ min: number, max: number, step?: number }} range */
export function numberInput(range) {
  const kind = { type: "number", inputmode: "numeric", required: true };
  return el("input", { class: "input", ...kind, ...range });
}

/**
 * @param {Words} words
 * @param {HTMLElement} control
 */
export function inlineField({ label, hint }, control) {
  const caption = el("span", {}, label, hint && el("small", {}, hint));
  return el("label", { class: "field inline" }, caption, control);
}
