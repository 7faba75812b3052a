/** A knockout's bracket: a column for each round, joined by lines that the stylesheet draws. */

import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { drawnOnChange } from "../../ui/parts.js";
import { playerLink } from "../../ui/player.js";
import { sign } from "./summary.js";
import { tournaments as text } from "./text.js";

/** @import { TieSide, TieView, TournamentPage } from "../../net/schema.js" */

export function bracketCard() {
  const scroller = { class: "bracket", tabindex: 0, role: "group", "aria-label": text.bracket };
  const columns = el("div", scroller);
  const element = el("section", { class: "card" }, el("h2", {}, text.bracket), columns);
  /** @type {{ show(shown: { tie: TieView, you?: string }): void }[][]} */
  let boxes = [];

  /** @param {TieView[][]} rounds */
  function layOut(rounds) {
    boxes = rounds.map((ties, index) => {
      const column = ties.map(() => drawnOnChange(el("li"), drawTie));
      const items = column.map((box) => box.element);
      columns.append(roundColumn(roundName(index, rounds.length), items));
      return column;
    });
  }

  return {
    element,
    /** @param {TournamentPage} page */
    show({ bracket, you }) {
      element.hidden = !bracket.length;
      if (!boxes.length) {
        layOut(bracket);
      }
      bracket.forEach((ties, round) => {
        ties.forEach((tie, index) => {
          boxes[round][index].show({ tie, you: you?.player.id });
        });
      });
    },
  };
}

/**
 * @param {number} index From 0.
 * @param {number} rounds
 */
export function roundName(index, rounds) {
  return Object.values(text.lateRounds)[rounds - 1 - index] ?? text.round({ round: index + 1 });
}

/**
 * @param {string} name
 * @param {HTMLElement[]} ties
 */
export function roundColumn(name, ties) {
  return el("div", { class: "bracket-round" }, el("h3", {}, name), el("ol", {}, ...ties));
}

/** @param {{ tie: TieView, you?: string }} shown */
export function drawTie({ tie, you }) {
  const naming = { "aria-label": text.watchGame, title: text.watchGame };
  const watch = { class: "watch", href: `/r/${tie.room}?watch`, ...naming };
  const sides = tie.sides.map((side) => drawSide(side, tie, you));
  return [el("div", { class: "tie" }, ...sides, tie.room && el("a", watch, icon("eye")))];
}

/**
 * @param {TieSide | null} side
 * @param {TieView} tie
 * @param {string} [you]
 */
function drawSide(side, { ready, winner, sides }, you) {
  if (!side) {
    return el("p", { class: "tie-side muted" }, ready ? text.bye : text.undecided);
  }
  const { player, seed, wins, disqualified } = side;
  const line = el(
    "p",
    { class: "tie-side" },
    el("span", { class: "seed", title: text.seed({ seed }) }, String(seed)),
    playerLink(player),
    disqualified && sign("close", text.disqualified, "barred"),
    winner === player.id && !disqualified && sign("check", text.goesOn, "goes-on"),
    sides.every(Boolean) && el("strong", {}, String(wins)),
  );
  line.classList.toggle("beaten", winner !== null && winner !== player.id);
  line.classList.toggle("disqualified", disqualified);
  line.classList.toggle("own", player.id === you);
  return line;
}
