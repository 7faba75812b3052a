/** /quick offers the levels and those who wait, and /quick/LEVEL shows the search for a duel. */

import { redirect, setTitle } from "../../shell/router.js";
import { button, el, linkButton, setChildren } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";
import { Parts } from "../../ui/parts.js";
import { renderLoop } from "../../ui/render-loop.js";
import { levelsIn, waitingPath } from "./addresses.js";
import { levelPicker } from "./level-picker.js";
import { search } from "./search.js";
import { duels as text } from "./text.js";
import { WaitingCard } from "./waiting-card.js";
import { waitingPlayers } from "./waiting-players.js";

/** @import { Visit } from "../../shell/router.js" */

/** Marks a step of the history that has begun its search, so that Back does not begin another. */
const BEGUN = "search begun";

/** @param {Visit} visit */
export function mount(visit) {
  const levels = levelsIn(visit.params.levels ?? "");
  setTitle(text.title);
  if (!visit.params.levels) {
    setChildren(visit.root, levelPicker(visit.signal));
  } else if (levels.length === 0) {
    const choose = linkButton(text.levels, "/quick", "primary");
    setChildren(visit.root, notice("search", text.noSuchLevel, choose));
  } else {
    if (history.state !== BEGUN) {
      search.waitAt([...new Set([...search.levels, ...levels])]);
    }
    showSearch(visit, levels);
  }
}

/**
 * @param {Visit} visit
 * @param {string[]} levels
 */
function showSearch({ root, signal }, levels) {
  const redraw = renderLoop(render, signal);
  const card = new WaitingCard();
  const page = el("div", { class: "waiting-page" }, card.element, waitingPlayers(signal));
  const parts = new Parts();
  let wanted = levels;

  function onChange() {
    wanted = search.levels.length > 0 ? search.levels : wanted;
    if (history.state !== BEGUN || location.pathname !== waitingPath(wanted)) {
      history.replaceState(BEGUN, "", waitingPath(wanted));
    }
    redraw();
  }

  function render() {
    const { ending, wait } = search;
    if (ending) {
      const again = ending.verb
        ? button(ending.verb, () => search.waitAt(wanted), "primary")
        : linkButton(text.levels, "/quick", "primary");
      setChildren(
        root,
        parts.keep("ending", [ending], () => notice("person", ending, again)),
      );
    } else if (wait) {
      setChildren(root, page);
      card.update();
    } else {
      redirect("/quick");
    }
    return wait !== null;
  }

  search.addEventListener("change", onChange, { signal });
  setTitle(text.searchingTitle);
  onChange();
}
