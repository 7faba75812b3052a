/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children Strings stay text.
 */
export function element(tag, className, ...children) {
  const created = document.createElement(tag);
  created.className = className;
  created.append(...children);
  return created;
}

/**
 * Moves an element of the class `minefield-marker` onto a cell.
 * @param {HTMLElement} marker
 * @param {import("./grid.js").Cell} cell
 */
export function placeMarker(marker, { x, y }) {
  marker.style.setProperty("--x", String(x));
  marker.style.setProperty("--y", String(y));
}
