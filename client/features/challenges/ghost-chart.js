/** Your finished attempt and the ghost, as two lines on one chart. */

import { progressChart } from "../../game/result/chart.js";
import { api } from "../../net/api.js";
import { el } from "../../ui/dom.js";
import { playerBadge, playerName } from "../../ui/player.js";
import { ghostName } from "./aids.js";
import { ghostPoints } from "./ghost.js";
import { challenges as text } from "./text.js";

/**
 * @import { GameRecord } from "../../net/protocol.js"
 * @import { Curve } from "../../game/result/chart.js"
 */

/**
 * The ghost is drawn at once, and stays alone if your own game does not load.
 * @param {import("../../net/schema.js").ChallengePage} challenge
 */
export function ghostChart(challenge) {
  const { challenger, ghost, settings, you } = challenge;
  const safeCells = settings.width * settings.height - settings.mines;
  const isOwn = you?.player.id === challenger.id;
  const title = el("h2", {}, isOwn ? text.ownProgress : you ? text.race : ghostName(challenge));
  const card = el("section", { class: "card ghost-chart" });
  /** @type {Curve} */
  const ghostCurve = {
    index: 1,
    name: ghostName(challenge),
    points: ghostPoints(ghost, safeCells),
    endMs: ghost.time_ms,
    picked: isOwn || !you,
  };

  /** @param {Curve[]} curves */
  function draw(curves) {
    const names = curves.map(({ name }) => name);
    const keys = curves.map(({ index, name }) =>
      el("li", {}, playerBadge(index, name, names), playerName(name)),
    );
    const legend = el("ul", { class: "legend", hidden: curves.length < 2 }, ...keys);
    card.replaceChildren(title, progressChart(curves, safeCells), legend);
  }

  /** @param {GameRecord} record */
  function drawBoth({ standings: [own], progress }) {
    const points = progress?.[own.player] ?? [];
    draw([{ index: 0, name: text.you, points, endMs: own.played_ms, picked: true }, ghostCurve]);
  }

  draw([ghostCurve]);
  if (you?.game && !isOwn) {
    api("GET /games/{id}", { id: you.game }).then(drawBoth, () => {});
  }
  return card;
}
