/** Shows a moment over the board. It takes no click, no key and no focus. */

import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { tint } from "../../ui/player.js";

/** @typedef {{ kind: "win" | "series" | "best", title: string, detail: string }} Moment */

/** @type {Record<Moment["kind"], { emblem: import("../../ui/icons.js").IconName, sparks: number, lastsMs: number }>} */
const LOOKS = {
  win: { emblem: "flag", sparks: 28, lastsMs: 2200 },
  series: { emblem: "trophy", sparks: 72, lastsMs: 3400 },
  best: { emblem: "clock", sparks: 12, lastsMs: 2600 },
};

/**
 * @param {Moment} moment
 * @param {() => boolean} stands It ends early once this is false, as at a new board.
 */
export async function showMoment({ kind, title, detail }, stands) {
  const { emblem, sparks, lastsMs } = LOOKS[kind];
  // The result's headline has just told a screen reader of the win.
  const naming = kind === "win" ? { "aria-hidden": "true" } : { role: "status" };
  const element = el("div", { class: "moment", "data-kind": kind, ...naming });
  element.style.setProperty("--lasts", `${lastsMs}ms`);
  document.querySelector(".frame-well")?.append(element);
  // A live region must be there before its words are.
  await new Promise(requestAnimationFrame);
  const card = el(
    "div",
    { class: "moment-card" },
    el("span", { class: "emblem" }, icon(emblem)),
    el("strong", {}, title),
    detail && el("span", {}, detail),
  );
  element.append(...Array.from({ length: sparks }, (_, index) => spark(index, sparks)), card);
  const endsAt = performance.now() + lastsMs;
  while (stands() && performance.now() < endsAt) {
    await new Promise(requestAnimationFrame);
  }
  element.remove();
}

/**
 * @param {number} index
 * @param {number} count
 */
function spark(index, count) {
  const element = tint(el("i"), index);
  element.style.setProperty("--angle", `${index / count}turn`);
  element.style.setProperty("--luck", Math.random().toFixed(2));
  return element;
}
