import { tournaments as text } from "../text/tournaments.js";
import { el } from "../ui/dom.js";
import { playerLink } from "../ui/player.js";
import { drawnOnChange, medal } from "./parts.js";

/** @import { Line, Page } from "./answers.js" */

export function podium() {
  const steps = drawnOnChange(
    el("ol", { class: "podium", "aria-label": text.podium }),
    (/** @type {Line[]} */ lines) =>
      lines.map(({ rank, player }) =>
        el("li", { class: `card step-${rank}` }, medal(rank), playerLink(player)),
      ),
  );
  return {
    element: steps.element,
    /** @param {Page} page */
    show({ standings }) {
      const holders = standings.filter(({ trophy }) => trophy);
      steps.element.hidden = !holders.length;
      steps.show(holders);
    },
  };
}
