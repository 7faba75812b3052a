/** The ways from the home page into a room. */

import { navigate } from "../router.js";
import { home as text } from "../text/home.js";
import { el } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** A bare code, or a link with or without the rest of a chat message around it. */
const ROOM_CODE = /^([a-z0-9]+)$|\/r\/([a-z0-9]+)(\/?\?watch)?/i;

/** @param {HTMLElement} dailies */
export function waysIn(dailies) {
  return el(
    "div",
    { class: "ways-in" },
    wayIn("/new/race", "race", text.race),
    wayIn("/quick", "duel", text.quickMatch),
    dailies,
    wayIn("/new/shared", "team", text.shared),
    joinForm(),
  );
}

/**
 * @param {string} href
 * @param {import("../ui/icons.js").IconName} iconName
 * @param {{ title: string, detail: string }} words
 */
function wayIn(href, iconName, { title, detail }) {
  return el(
    "a",
    { class: `mode-link ${iconName}`, href },
    el("span", { class: "emblem" }, icon(iconName)),
    el("span", {}, el("strong", {}, title), el("small", {}, detail)),
  );
}

function joinForm() {
  const input = el("input", {
    class: "input",
    placeholder: text.joinPlaceholder,
    "aria-label": text.joinPlaceholder,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
    required: true,
  });
  const problem = el("p", { class: "problem", role: "alert" });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = input.value.includes("/") ? input.value : input.value.replace(/[\s-]/g, "");
    const [, bare, linked, watch] = ROOM_CODE.exec(typed) ?? [];
    if (bare || linked) {
      navigate(`/r/${bare ?? linked}${watch ? "?watch" : ""}`);
    } else {
      problem.textContent = text.notACode;
    }
  };
  const row = el(
    "div",
    { class: "input-row" },
    input,
    el("button", { class: "button" }, text.join),
  );
  return el("form", { class: "join-form", "aria-label": text.joinLabel, onsubmit }, row, problem);
}
