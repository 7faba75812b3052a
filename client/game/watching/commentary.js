/** How a watched game stands, in words: who leads and by how much, the chances, and the last turn. */

import { el, setChildren, setText } from "../../ui/dom.js";
import { formatClock, formatTime, withUnit } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { KeyedList } from "../../ui/keyed-list.js";
import { tint } from "../../ui/player.js";
import { verdict } from "../result/headline.js";
import { formatChance, formatGap } from "./runners.js";
import { watching as text } from "./text.js";

/**
 * @import { Snapshot } from "../../net/schema.js"
 * @import { Game } from "../room/game.js"
 * @import { LeadChange, Runner } from "./runners.js"
 */

/** A smaller gap is the time between two clicks, and no lead. */
const LEVEL_MS = 1000;
/** A narrower part of the bar has no room for its figure. */
const SMALLEST_LABELLED = 0.13;

export class Commentary {
  element = el("div", { class: "watch-card watch-commentary" });
  #game;
  #trophy = icon("trophy");
  #headline = el("p", { class: "watch-headline" });
  /** Only this is spoken: the headline changes with every tenth of a second. */
  #news = el("p", { class: "watch-news", role: "status" });
  #chances = new KeyedList(
    el("div", { class: "chance-bar", title: text.chances, "aria-hidden": "true" }),
    () => ({ element: el("span") }),
  );

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /**
   * @param {Snapshot} state
   * @param {Runner[]} runners The leader first.
   * @param {LeadChange[]} leadChanges
   */
  update(state, runners, leadChanges) {
    const { result } = this.#game;
    const [first, second] = runners;
    const hasChances = runners.some(({ chance }) => chance);
    const isRace = Boolean(second?.races);
    const winners = result?.standings.filter(({ rank }) => rank === 1) ?? [];
    const isWon = isRace && winners.length === 1 && !winners[0].held && !result?.void;
    setText(this.#headline, this.#headlineFor(state, runners, leadChanges.at(-1)?.player));
    setText(this.#news, this.#newsOf(runners, leadChanges));
    this.#showChances(hasChances ? runners : []);
    tint(this.element, first?.seat ?? 0).classList.toggle("decided", isWon);
    const bar = hasChances && this.#chances.element;
    setChildren(this.element, isWon && this.#trophy, this.#headline, bar, isRace && this.#news);
  }

  /**
   * @param {Snapshot} state
   * @param {Runner[]} runners
   * @param {string | undefined} leader
   */
  #headlineFor({ phase }, [first, second], leader) {
    const { result, settings, progress } = this.#game;
    if (result) {
      return verdict({ result, settings, seating: [], you: undefined }).words;
    }
    if (phase === "lobby" || phase === "countdown") {
      return phase === "lobby" ? text.waiting : text.starting;
    }
    if (!second?.races) {
      return text.underWay;
    }
    const { name } = first;
    const timeMs = progress.get(first.id)?.time_ms;
    if (typeof timeMs === "number") {
      return text.cleared({ name, time: withUnit(formatTime(timeMs, 2)) });
    }
    if (second.behindMs === null) {
      return text.aloneLeft({ name });
    }
    return first.id !== leader || second.behindMs < LEVEL_MS
      ? text.level
      : text.leads({ name, time: formatGap(second.behindMs) });
  }

  /**
   * @param {Runner[]} runners
   * @param {LeadChange[]} leadChanges
   */
  #newsOf(runners, leadChanges) {
    const count = leadChanges.length - 1;
    if (count < 0) {
      return "";
    }
    if (this.#game.over) {
      return count ? text.leadChanged({ count }) : text.leadHeld;
    }
    const { player, timeMs } = leadChanges[count];
    const name = runners.find(({ id }) => id === player)?.name ?? "";
    return text.tookLead({ name, time: formatClock(timeMs) });
  }

  /** @param {Runner[]} runners */
  #showChances(runners) {
    const shown = runners
      .filter(({ winChance }) => (winChance ?? 0) >= 0.005)
      .sort((a, b) => a.seat - b.seat);
    this.#chances.show(shown.map(({ id }) => id)).forEach(({ element }, place) => {
      const chance = shown[place].winChance ?? 0;
      tint(element, shown[place].seat).style.flexGrow = (100 * chance).toFixed(1);
      setText(element, chance < SMALLEST_LABELLED ? "" : formatChance(chance));
    });
  }
}
