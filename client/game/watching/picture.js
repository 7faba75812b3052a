/** A board to look at, as large as its place allows. */

import { BoardWidget } from "../../board/board.js";
import { el } from "../../ui/dom.js";
import { resetBoard } from "../puzzle/loader.js";

/**
 * @param {import("../../net/protocol.js").Shape} shape
 * @param {string[]} [letters]
 */
export function boardPicture(shape, letters) {
  const host = el("div", { class: "watched-board" });
  host.style.setProperty("--across", String(shape.width));
  host.style.setProperty("--down", String(shape.height));
  const widget = new BoardWidget(host, { interactive: false });
  resetBoard(widget, shape, letters);
  return { host, widget };
}
