/** As much of a bracket as can be read on a wall. A large one is shown a part at a time. */

import { el, setText } from "../../ui/dom.js";
import { drawnOnChange } from "../../ui/parts.js";
import { drawTie, roundColumn, roundName } from "./bracket.js";
import { projected, tournaments as text } from "./text.js";

/** @import { TieView } from "../../net/schema.js" */

const MOST_TIES = 8;
const TURN_MS = 10_000;

export function projectedBracket() {
  const columns = drawnOnChange(
    el("div", { class: "bracket", role: "group", "aria-label": text.bracket }),
    (/** @type {{ name: string, ties: TieView[] }[]} */ rounds) =>
      rounds.map(({ name, ties }) =>
        roundColumn(
          name,
          ties.map((tie) => el("li", {}, ...drawTie({ tie }))),
        ),
      ),
  );
  const title = el("h2");
  const frame = el("div", { class: "bracket-frame" }, columns.element);
  const element = el("section", { class: "card projected-bracket" }, title, frame);
  return {
    element,
    /**
     * @param {TieView[][]} bracket
     * @param {number} mostRounds
     */
    show(bracket, mostRounds) {
      element.hidden = !bracket.length;
      if (!bracket.length) {
        return;
      }
      const playing = bracket.findIndex((ties) => ties.some(isUndecided));
      const latest = Math.max(0, bracket.length - mostRounds);
      const first = playing < 0 ? latest : Math.min(playing, latest);
      const parts = Math.ceil(bracket[first].length / MOST_TIES);
      const part = Math.floor(performance.now() / TURN_MS) % parts;
      const rounds = bracket.slice(first, first + mostRounds).map((ties, index) => {
        const share = ties.length / parts;
        const name = roundName(first + index, bracket.length);
        return { name, ties: ties.slice(part * share, (part + 1) * share) };
      });
      setText(title, parts > 1 ? projected.part({ part: part + 1, parts }) : text.bracket);
      frame.style.setProperty("--rounds", String(rounds.length));
      frame.style.setProperty("--ties", String(rounds[0].ties.length));
      columns.show(rounds);
    },
  };
}

/** @param {TieView} tie */
function isUndecided({ winner, sides }) {
  return winner === null && sides.every((side) => side && !side.disqualified);
}
