import { common } from "../text/common.js";
import { button, el, setText } from "./dom.js";

/**
 * Previous and Next, for a table that comes a page at a time.
 * @param {(page: number) => void} onTurn Pages count from 1.
 */
export function pager(onTurn) {
  let shown = 1;
  const previous = button(common.previousPage, () => onTurn(shown - 1));
  const next = button(common.nextPage, () => onTurn(shown + 1));
  const place = el("span", { class: "muted small", role: "status" });
  const attributes = { class: "pager", "aria-label": common.pages, hidden: true };
  const element = el("nav", attributes, previous, place, next);
  return {
    element,
    /**
     * @param {number} page
     * @param {number} pages
     */
    show(page, pages) {
      shown = page;
      element.hidden = pages <= 1 && page === 1;
      previous.disabled = page <= 1;
      next.disabled = page >= pages;
      setText(place, common.pageOf(page, Math.max(1, pages)));
    },
  };
}
