/**
 * Moves a marker, or the canvas's corner, onto a cell.
 * @param {HTMLElement} marker
 * @param {import("./grid.js").Cell} cell
 */
export function placeMarker(marker, { x, y }) {
  marker.style.setProperty("--x", String(x));
  marker.style.setProperty("--y", String(y));
}
