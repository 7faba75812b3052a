/** The player's choices of look and controls, kept in this browser. */

import { DEFAULT_KEYS, validKeys } from "./board/keys.js";
import { Stored } from "./storage.js";

/**
 * @typedef {object} Preferences
 * @property {"system" | "light" | "dark"} theme
 * @property {"modern" | "classic"} skin
 * @property {boolean} leftClickChord
 * @property {boolean} questionMarks
 * @property {number} longPressMs
 * @property {number | null} cellSize In CSS pixels; null fits the board to its place.
 * @property {import("./board/keys.js").KeyBindings} keys
 */

export const THEMES = /** @type {const} */ (["system", "light", "dark"]);
export const SKINS = /** @type {const} */ (["modern", "classic"]);
export const LONG_PRESS_RANGE = { min: 150, max: 1000 };
export const CELL_SIZE_RANGE = { min: 16, max: 64 };

/** @type {Readonly<Preferences>} */
export const DEFAULT_PREFERENCES = Object.freeze({
  theme: "system",
  skin: "modern",
  leftClickChord: true,
  questionMarks: false,
  longPressMs: 350,
  cellSize: null,
  keys: DEFAULT_KEYS,
});

/** @type {Stored<Partial<Preferences>>} */
const stored = new Stored("localStorage", "preferences");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
/** @type {Set<(preferences: Readonly<Preferences>) => void>} */
const listeners = new Set();
let current = load();

export function getPreferences() {
  return current;
}

/**
 * A value that is not valid leaves its preference as it was.
 * @param {Partial<Preferences>} patch
 */
export function setPreferences(patch) {
  current = merge(current, patch);
  stored.write(current);
  publish();
}

/**
 * @param {(preferences: Readonly<Preferences>) => void} listener
 * @returns {() => void} Unsubscribes.
 */
export function onPreferencesChange(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function load() {
  return merge(DEFAULT_PREFERENCES, stored.read() ?? {});
}

/**
 * @param {Preferences} base
 * @param {Partial<Record<keyof Preferences, unknown>>} patch
 * @returns {Readonly<Preferences>}
 */
function merge(base, patch) {
  const cellSize = clamped(patch.cellSize, CELL_SIZE_RANGE) ?? base.cellSize;
  return Object.freeze({
    theme: oneOf(patch.theme, THEMES) ?? base.theme,
    skin: oneOf(patch.skin, SKINS) ?? base.skin,
    leftClickChord: oneOf(patch.leftClickChord, [true, false]) ?? base.leftClickChord,
    questionMarks: oneOf(patch.questionMarks, [true, false]) ?? base.questionMarks,
    longPressMs: clamped(patch.longPressMs, LONG_PRESS_RANGE) ?? base.longPressMs,
    cellSize: patch.cellSize === null ? null : cellSize,
    keys: validKeys(patch.keys, base.keys),
  });
}

/**
 * @template T
 * @param {unknown} value
 * @param {readonly T[]} choices
 */
function oneOf(value, choices) {
  return choices.find((choice) => choice === value);
}

/**
 * @param {unknown} value
 * @param {{ min: number, max: number }} range
 */
function clamped(value, { min, max }) {
  if (typeof value !== "number" || Number.isNaN(value)) {
    return undefined;
  }
  return Math.min(max, Math.max(min, Math.round(value)));
}

function publish() {
  const systemTheme = systemIsDark.matches ? "dark" : "light";
  const root = document.documentElement;
  root.dataset.theme = current.theme === "system" ? systemTheme : current.theme;
  root.dataset.skin = current.skin;
  for (const listener of listeners) {
    listener(current);
  }
}

systemIsDark.addEventListener("change", publish);
// Fires when another tab writes.
window.addEventListener("storage", () => {
  current = load();
  publish();
});
publish();
