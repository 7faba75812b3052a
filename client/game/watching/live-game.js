/** A room's live game inside any element, on a spectator's socket of its own. */

import { el, setChildren } from "../../ui/dom.js";
import { renderLoop } from "../../ui/render-loop.js";
import { loadStylesheet } from "../../ui/stylesheets.js";
import { GamePanel } from "../play/game-panel.js";
import { ConnectionNotice } from "../room/connection-notice.js";
import { Room } from "../room/room.js";
import { ROOM_STYLES } from "../styles.js";

/**
 * @typedef {object} LiveGameOptions
 * @property {string} code The room's.
 * @property {AbortSignal} signal Closes the socket and takes the view away.
 * @property {"page" | "stream" | "tile"} [size]
 * @property {HTMLElement} [heading] Stands in place of the mode's name, such as an event and round.
 * @property {boolean} [chat] Whether the room's chat is offered.
 * @property {(room: Room) => void} [onChange] After each message, even in a hidden tab.
 */

/**
 * @param {HTMLElement} host
 * @param {LiveGameOptions} options
 */
export function showLiveGame(host, { code, signal, size = "page", heading, onChange }) {
  const room = new Room();
  const notices = new ConnectionNotice(room);
  const element = el("div", { class: "live-game", "data-size": size });
  const redraw = renderLoop(() => {
    const { state, game } = room;
    const panel = state && game && new GamePanel(room, game);
    if (state) {
      panel?.update(state);
    }
    setChildren(element, heading, notices.update() ?? panel?.element ?? notices.placeholder);
    return false;
  }, signal);
  room.listener.onChange = () => {
    redraw();
    onChange?.(room);
  };
  ROOM_STYLES.forEach(loadStylesheet);
  host.append(element);
  signal.addEventListener("abort", () => {
    room.connection.close();
    element.remove();
  });
  room.join(code, true);
  return room;
}
