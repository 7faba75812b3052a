/** A room's live game inside any element, on a spectator's socket of its own. */

import { common } from "../../common/text.js";
import { button, el, setChildren } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";
import { Parts } from "../../ui/parts.js";
import { renderLoop } from "../../ui/render-loop.js";
import { hooks } from "../hooks.js";
import { loadViews } from "../modes.js";
import { RuleCard } from "../puzzle/loader.js";
import { ConnectionNotice } from "../room/connection-notice.js";
import { Game } from "../room/game.js";
import { Room } from "../room/room.js";
import { loadWatchingStyles, WatchView } from "./view.js";

/**
 * @typedef {object} LiveGameOptions
 * @property {string} code The room's.
 * @property {AbortSignal} signal Closes the socket and takes the view away.
 * @property {"page" | "stream" | "tile"} [size] A page has its own height; the others fill the host.
 * @property {HTMLElement} [heading] Stands in place of the mode's name, such as an event and round.
 * @property {boolean} [chat] Whether the room's chat is offered.
 * @property {boolean} [asPublic] Whether even a caster sees only what the public does. So it is by
 *   default on a stream and a tile, which a player may be looking at.
 * @property {(room: Room) => void} [onChange] After each message, even in a hidden tab.
 */

/**
 * @param {HTMLElement} host
 * @param {LiveGameOptions} options
 */
export function showLiveGame(host, options) {
  const { code, signal, size = "page", heading, chat, asPublic, onChange } = options;
  const room = new Room();
  const notices = new ConnectionNotice(room);
  const parts = new Parts(signal);
  const rules = size === "page" ? new RuleCard(signal) : null;
  const footer = rules
    ? el("div", { class: "watch-footer", hidden: true }, rules.element)
    : undefined;
  const view = new WatchView(room, signal, { size, heading, footer, asPublic });
  const element = el("div", { class: "live-game", "data-size": size });
  const redraw = renderLoop(render, signal);
  const reload = button(common.retry, () => location.reload(), "primary");
  const failure = notice("offline", common.pageFailed, reload);

  /** @param {import("../../net/protocol.js").Settings} settings */
  function loadingOf(settings) {
    return parts.keep("code", [settings.mode], () => {
      const loading = { done: false, failed: false };
      Promise.all([loadViews(settings), loadWatchingStyles()])
        .then(
          () => Object.assign(loading, { done: true }),
          () => Object.assign(loading, { failed: true }),
        )
        .then(redraw);
      return loading;
    });
  }

  function render() {
    const { state } = room;
    const game =
      state && (room.game ?? parts.keep("blank", [state.settings], () => new Game(state.settings)));
    const loading = game && loadingOf(game.settings);
    const trouble = notices.update() ?? (loading?.failed && failure);
    if (trouble || !state || !game || !loading?.done) {
      setChildren(element, trouble || notices.placeholder);
      return false;
    }
    setChildren(element, view.element, notices.banner);
    rules?.show(game.settings.variant);
    footer?.toggleAttribute("hidden", !game.settings.variant);
    view.update(state, game);
    for (const hook of chat ? hooks.roomDrawn : []) {
      hook(room, signal, null);
    }
    return state.phase === "countdown" || state.phase === "playing";
  }

  room.listener.onChange = () => {
    if (!signal.aborted) {
      redraw();
      onChange?.(room);
    }
  };
  if (!signal.aborted) {
    loadWatchingStyles().catch(redraw);
    host.append(element);
    room.join(code, true);
  }
  signal.addEventListener("abort", () => {
    room.connection.close();
    element.remove();
  });
  return room;
}
