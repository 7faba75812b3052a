/** /bots offers the strengths. /bots/STRENGTH starts that race, and then takes its room's address. */

import { entryFor } from "../../common/messages.js";
import { Stored } from "../../common/storage.js";
import { Room } from "../../game/room/room.js";
import { showRoom } from "../../game/room-screen.js";
import { LEVELS } from "../../game/settings/levels.js";
import { settings as settingsText } from "../../game/settings/text.js";
import { keepInAddress, setTitle } from "../../shell/router.js";
import { el, linkButton, setChildren } from "../../ui/dom.js";
import { choiceField } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { notice } from "../../ui/notice.js";
import { menu } from "../text.js";
import { bots as text } from "./text.js";

/** @type {Stored<string>} */
const lastLevel = new Stored("localStorage", "bot-level");

/** @param {import("../../shell/router.js").Visit} visit */
export function mount(visit) {
  const strength = visit.params.strength?.toLowerCase();
  const asked = [visit.query.get("level")?.toLowerCase(), lastLevel.read()];
  const level = asked.find((each) => each && Object.hasOwn(LEVELS, each)) ?? "beginner";
  setTitle(menu.bot);
  if (!strength) {
    setChildren(visit.root, strengthPicker(level));
  } else if (Object.hasOwn(text.strengths, strength)) {
    const room = new Room();
    showRoom(room, visit);
    room.begin({ type: "play_bot", strength, level, no_guess: true, on_mine: "freeze" });
  } else {
    const choose = linkButton(text.choose, "/bots", "primary");
    setChildren(visit.root, notice("search", text.noSuchStrength, choose));
  }
}

/** @param {string} firstLevel */
function strengthPicker(firstLevel) {
  const strengths = Object.keys(text.strengths);
  const links = strengths.map(strengthLink);
  const options = Object.fromEntries(
    Object.keys(LEVELS).map((level) => [level, entryFor(settingsText.levels, level) ?? level]),
  );
  const levels = choiceField({ label: text.level, options }, (level) => {
    lastLevel.write(level);
    keepInAddress("level", level);
    show(level);
  });

  /** @param {string} level */
  function show(level) {
    levels.show(level);
    links.forEach((link, index) => {
      link.href = `/bots/${strengths[index]}?level=${level}`;
    });
  }

  show(firstLevel);
  return el(
    "div",
    { class: "bot-race" },
    el("header", {}, el("h1", {}, menu.bot), el("p", { class: "muted" }, text.pitch)),
    levels.element,
    el("nav", { "aria-label": text.choose }, ...links),
  );
}

/**
 * @param {string} strength
 * @param {number} index From the weakest.
 * @param {string[]} all
 */
function strengthLink(strength, index, all) {
  const bars = all.map((_, bar) => el("i", { class: bar <= index && "lit" }));
  const name = el("strong", {}, entryFor(text.strengths, strength));
  const manner = el("small", { class: "muted" }, entryFor(text.manners, strength));
  const meter = el("span", { class: "emblem bot-meter" }, ...bars);
  return el("a", { class: "card" }, meter, el("span", {}, name, manner), icon("play"));
}
