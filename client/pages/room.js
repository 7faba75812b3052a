/** A room with friends, at /r/CODE. /new/MODE makes one, and then takes its address. */

import { Lobby } from "../lobby/lobby.js";
import { onPlayerChange } from "../net/identity.js";
import { Arena } from "../play/arena.js";
import { Room } from "../room/room.js";
import { Trouble } from "../room/trouble.js";
import { setTitle } from "../router.js";
import { lobby as text } from "../text/lobby.js";
import { settings as settingsText } from "../text/settings.js";
import { setChildren } from "../ui/dom.js";
import { renderLoop } from "../ui/render-loop.js";
import { toast } from "../ui/toast.js";

/** @param {import("../router.js").Visit} visit */
export function mount({ root, params, query, signal }) {
  const redraw = renderLoop(render, signal);
  const room = new Room({
    onChange() {
      // A hidden tab draws no frames, and its title is how it calls a waiting player back.
      nameTab(room);
      redraw();
    },
    onRefusal: ({ message }) => toast(message),
  });
  const trouble = new Trouble(room);
  /** @type {Lobby | undefined} */
  let lobby;
  /** @type {Arena | undefined} */
  let arena;
  /** @type {string | undefined} The finished game whose result has made way for the lobby. */
  let setAside;

  /** @param {string | undefined} game */
  function setResultAside(game) {
    setAside = game;
    redraw();
  }

  function render() {
    const hadFocus = root.contains(document.activeElement);
    const live = drawScreen();
    if (hadFocus && !root.contains(document.activeElement)) {
      root.focus({ preventScroll: true });
    }
    return live;
  }

  function drawScreen() {
    const { state, game } = room;
    const notice = trouble.update();
    if (notice || !state) {
      setChildren(root, notice ?? trouble.placeholder);
      return false;
    }
    if (!game || (game.over && game.id === setAside)) {
      lobby ??= new Lobby(room, () => setResultAside(undefined), signal);
      setChildren(root, lobby.element, trouble.banner);
      lobby.update(state);
      return false;
    }
    arena ??= new Arena(room, () => setResultAside(room.state?.game), signal);
    setChildren(root, arena.element, trouble.banner);
    arena.update(state, game);
    return !game.over;
  }

  // The room learns a new name from the next `join`.
  onPlayerChange(() => room.entered && room.enter(), signal);
  signal.addEventListener("abort", () => stepOut(room));
  if (params.mode) {
    room.create(params.mode);
  } else {
    room.join(params.code ?? "", query.has("watch"));
  }
}

/** @param {Room} room */
function nameTab({ state, watching, connection }) {
  if (!state || connection.status === "closed") {
    return;
  }
  const address = `/r/${state.room}${watching ? "?watch" : ""}`;
  if (location.pathname + location.search !== address) {
    history.replaceState(null, "", address);
  }
  const summary = text.tabTitle(settingsText.modes[state.settings.mode], state.players.length);
  setTitle(state.phase === "countdown" ? text.startingTitle : summary);
}

/**
 * On going to another page. A seat left empty between games would hold up the others, so it is
 * given up; during a game, or with nobody else there, it is kept for the Back button.
 * @param {Room} room
 */
function stepOut(room) {
  const { state, seat } = room;
  if (state && seat && state.phase !== "playing" && state.players.length > 1) {
    room.leave();
  } else {
    room.connection.close();
  }
}
