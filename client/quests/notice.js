/** Says what a game has earned, without taking the focus or a click. */

import { api } from "../net/api.js";
import { loadStylesheet } from "../router.js";
import { quests as text } from "../text/quests.js";
import { el } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const SHOWN_MS = 3000;
const READING_MS_PER_LINE = 1500;

/** @param {string} game The id of a game that has just ended. */
export async function announceRewards(game) {
  /** @type {import("./answers.js").Rewards} */
  const { xp, quests, achievements, new_level } = await api(`/games/${game}/rewards`);
  const lines = [
    ...quests.map(({ title }) => text.notice.quest(title)),
    ...achievements.map(({ name }) => text.notice.achievement(name)),
    ...(new_level ? [text.notice.level(new_level)] : []),
  ];
  if (lines.length) {
    await loadStylesheet("rewards");
    const element = el(
      "div",
      { class: "toast rewards small" },
      el("span", { class: "emblem" }, icon("trophy")),
      el("div", {}, ...lines.map((line) => el("p", {}, line))),
      el("strong", {}, text.reward(xp)),
    );
    // Beside any other message, which answers something that the player did.
    document.querySelector(".toasts")?.prepend(element);
    setTimeout(() => element.remove(), SHOWN_MS + lines.length * READING_MS_PER_LINE);
  }
}
