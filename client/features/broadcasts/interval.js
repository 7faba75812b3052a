/** What a broadcast shows with no game: who has entered and a countdown, or the podium. */

import { entryFor } from "../../common/messages.js";
import { el, setText } from "../../ui/dom.js";
import { formatClock } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { drawnOnChange } from "../../ui/parts.js";
import { playerName } from "../../ui/player.js";
import { describe } from "../tournaments/summary.js";
import { tournaments } from "../tournaments/text.js";
import { interval as text } from "./text.js";

/** @import { BilledEvent, Broadcast, Medal, PlayerName } from "../../net/schema.js" */

const DAY_MS = 24 * 60 * 60_000;

export class Interval {
  #countdown = el("strong", { class: "tv-countdown", role: "timer" });
  #caption = el("p", { class: "tv-caption" });
  #card = drawnOnChange(
    el("section", { class: "watch-card tv-card" }),
    (/** @type {Pick<Broadcast, "event" | "player">} */ { event, player }) =>
      event ? this.#eventCard(event) : player ? offAirCard(player) : [],
  );

  /** @param {"page" | "stream"} size */
  constructor(size) {
    const layout = el("div", { class: "tv-layout" }, this.#card.element);
    this.element = el("div", { class: "tv-scene tv-interval", "data-size": size }, layout);
  }

  /**
   * @param {Broadcast} broadcast
   * @param {number} now By the server's clock.
   */
  show({ event, player }, now) {
    const leftMs = event ? Date.parse(event.starts_at) - now : 0;
    const days = Math.floor(leftMs / DAY_MS);
    this.#card.show({ event, player });
    setText(this.#caption, leftMs > 0 ? text.startsIn : text.starting);
    setText(this.#countdown, days >= 2 ? text.days({ count: days }) : formatClock(leftMs + 999));
  }

  /** @param {BilledEvent} event */
  #eventCard(event) {
    const { title, state, podium, players } = event;
    const about = el("p", { class: "muted" }, describe(event));
    const heading = el("header", {}, el("h1", {}, el("bdi", {}, title)), about);
    if (podium.length > 0) {
      const champion = podium.find(({ place }) => place === 1);
      const words = champion ? text.champion({ name: champion.player.name }) : text.over;
      return [heading, el("h2", {}, words), podiumOf(podium)];
    }
    if (state === "scheduled") {
      const count = el("h2", {}, players ? text.entered({ count: players }) : text.nobody);
      return [heading, el("div", {}, this.#caption, this.#countdown), count, fieldOf(event)];
    }
    const { nextGame, over, cancelled, unplayed } = text;
    const words = { running: nextGame, finished: over, cancelled, unplayed }[state];
    return [heading, el("h2", {}, words), state === "running" && fieldOf(event)];
  }
}

/** @param {BilledEvent} event */
function fieldOf({ leaders, players, state, format }) {
  const hasPoints = state === "running" && format !== "knockout";
  const names = leaders.map(({ player, score }) =>
    el("li", {}, playerName(player.name), hasPoints && el("b", {}, String(score))),
  );
  const more = players - leaders.length;
  const rest = more > 0 && el("li", { class: "muted" }, text.more({ count: more }));
  return names.length > 0 && el("ul", { class: "tv-field" }, ...names, rest);
}

/** @param {Medal[]} medals */
function podiumOf(medals) {
  const steps = medals.map(({ place, player }) => {
    const naming = { role: "img", "aria-label": entryFor(tournaments.placeNames, place) };
    const step = el("span", { class: "tv-step", ...naming }, String(place));
    return el("li", { "data-place": place }, icon("trophy"), playerName(player.name), step);
  });
  return el("ol", { class: "tv-podium", "aria-label": text.podium }, ...steps);
}

/** @param {PlayerName} player */
function offAirCard({ name }) {
  return [
    el("header", {}, el("h1", {}, playerName(name))),
    el("h2", {}, text.offAir),
    el("p", { class: "muted" }, text.offAirDetail({ name })),
  ];
}
