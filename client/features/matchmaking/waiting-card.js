/** The wait for an opponent, in full. */

import { entryFor } from "../../common/messages.js";
import { LEVELS } from "../../game/settings/levels.js";
import { settings as settingsText } from "../../game/settings/text.js";
import { navigate, redirect } from "../../shell/router.js";
import { button, el, linkButton, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { botOffer } from "../bots/picker.js";
import { menu } from "../text.js";
import { search } from "./search.js";
import { formatWait } from "./sign.js";
import { duels as text } from "./text.js";

const QUIET_AFTER_MS = 30_000;

export class WaitingCard {
  #botOffer = el("div", { class: "bot-offer", "aria-live": "polite", hidden: true });
  #timer = el("strong", { role: "timer", "aria-label": text.waited });
  #count = el("p", { role: "status" });
  #widening = el("p", { class: "muted small" }, text.widening);
  #quiet = el(
    "p",
    { class: "muted small" },
    `${text.quiet} `,
    el("a", { href: "/new/race" }, menu.race),
  );
  #toggles = Object.keys(LEVELS).map((level) => ({
    level,
    element: button(entryFor(settingsText.levels, level), () => toggle(level)),
  }));

  constructor() {
    const levels = el(
      "div",
      { class: "level-toggles", role: "group", "aria-label": text.waitAt },
      el("p", { class: "muted small" }, text.waitAt),
      ...this.#toggles.map(({ element }) => element),
    );
    const solo = linkButton(text.playSolo, "/", "large");
    this.element = el(
      "section",
      { class: "card waiting-card" },
      el("h1", {}, text.searching),
      el("div", { class: "radar" }, icon("duel"), this.#timer),
      el("div", {}, this.#count, this.#widening, this.#quiet),
      levels,
      el("div", { class: "waiting-actions" }, solo, button(text.leaveQueue, leave, "quiet")),
      this.#botOffer,
    );
  }

  update() {
    const { levels, counts, waitedMs, wait } = search;
    const waiting = Math.max(0, ...levels.map((level) => counts[level] ?? 0));
    const joining = search.connection.status === "lost" ? text.searchOffline : text.joining;
    setText(this.#timer, formatWait(waitedMs));
    setText(
      this.#count,
      waiting ? (waiting > 1 ? text.inQueue({ count: waiting }) : text.aloneInQueue) : joining,
    );
    this.#quiet.hidden = waiting !== 1 || waitedMs < QUIET_AFTER_MS;
    this.#widening.hidden = !this.#quiet.hidden;
    for (const { level, element } of this.#toggles) {
      element.ariaPressed = String(levels.includes(level));
    }
    if (wait?.offeredBot && this.#botOffer.hidden) {
      this.#offerBot(wait.offeredBot);
    }
  }

  /** @param {string} suggested */
  async #offerBot(suggested) {
    this.#botOffer.hidden = false;
    /** @param {string} strength */
    const play = (strength) => {
      const [level] = search.levels;
      leave();
      navigate(`/bots/${strength}?level=${level}`);
    };
    this.#botOffer.append(await botOffer(suggested, play));
  }
}

/** @param {string} level */
function toggle(level) {
  const others = search.levels.filter((each) => each !== level);
  const wanted = others.length < search.levels.length ? others : [...others, level];
  if (wanted.length > 0) {
    search.waitAt(wanted);
  }
}

function leave() {
  search.stop();
  redirect("/quick");
}
