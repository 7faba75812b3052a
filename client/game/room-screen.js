/** A room on the page, from its lobby to its result, at the address /r/CODE. */

import { common } from "../common/text.js";
import { onPlayerChange } from "../net/identity.js";
import { setTitle } from "../shell/router.js";
import { el, setChildren } from "../ui/dom.js";
import { Parts } from "../ui/parts.js";
import { renderLoop } from "../ui/render-loop.js";
import { toast } from "../ui/toast.js";
import { hooks } from "./hooks.js";
import { Lobby } from "./lobby/lobby.js";
import { RematchPanel } from "./lobby/rematch.js";
import { lobby as text } from "./lobby/text.js";
import { loadViews, traitsOf, viewsOf } from "./modes.js";
import { ClassicScreen } from "./play/classic-screen.js";
import { ConnectionNotice } from "./room/connection-notice.js";
import { describeMode } from "./settings/summary.js";

/**
 * @import { Settings } from "../net/protocol.js"
 * @import { Snapshot } from "../net/schema.js"
 * @import { RoomPart } from "./modes.js"
 * @import { Game } from "./room/game.js"
 * @import { Room } from "./room/room.js"
 */

/**
 * Takes over as the room's listener. The room may be entered already, or not yet.
 * @param {Room} room
 * @param {import("../shell/router.js").Visit} visit
 */
export function showRoom(room, { root, signal }) {
  const redraw = renderLoop(render, signal);
  const connectionNotice = new ConnectionNotice(room);
  const parts = new Parts(signal);
  /**
   * The finished game whose result has made way for the lobby. The room holds all other state.
   * @type {string | undefined}
   */
  let setAside;
  /** @type {import("./watching/spectator-screen.js").SpectatorScreen | null | undefined} Null if it failed to load. */
  let spectatorScreen;

  function onChange() {
    const { state, game } = room;
    if (signal.aborted) {
      return;
    }
    if (state) {
      fetchViews(state.settings);
      fetchViews(game?.settings ?? state.settings);
      betweenGames(state)?.onChange?.();
    }
    // A hidden tab draws no frames, and its title is how it calls a waiting player back.
    nameTab(room);
    redraw();
  }

  /** @param {Settings} settings */
  function fetchViews(settings) {
    if (traitsOf(settings).load) {
      parts.keep(`views of ${settings.mode}`, [], () =>
        loadViews(settings).then(onChange, () => toast(common.unreachable)),
      );
    }
  }

  function render() {
    const { state, game } = room;
    const notice = connectionNotice.update();
    /** @type {HTMLElement | null} */
    let column = null;
    let isLive = false;
    if (notice || !state || awaitsViews(state, game)) {
      setChildren(root, notice ?? connectionNotice.placeholder);
    } else if (!game || (game.over && game.id === setAside)) {
      const lobby = betweenGames(state)?.before ?? hostedLobby();
      setChildren(root, lobby.element, connectionNotice.banner);
      lobby.update(state);
      column = lobby instanceof Lobby ? lobby.people : null;
    } else {
      showGame(state, game);
      isLive = !game.over;
    }
    for (const hook of hooks.roomDrawn) {
      hook(room, signal, column);
    }
    return isLive;
  }

  /**
   * @param {Snapshot} state
   * @param {Game} game
   */
  function showGame(state, game) {
    const looksOn = state.seated
      ? game.common && game.progress.size > 1 && !game.over
      : !traitsOf(game.settings).oneBoard && !viewsOf(game.settings)?.watchedBoard;
    if (looksOn) {
      parts.keep("spectator's code", [], loadSpectatorScreen);
    }
    if (looksOn && !state.seated && spectatorScreen === undefined) {
      setChildren(root, connectionNotice.placeholder);
      return;
    }
    const watched = looksOn ? spectatorScreen : null;
    const screen = watched?.takesPage(game) ? watched : playScreen(state, game);
    setChildren(root, screen.element, connectionNotice.banner);
    screen.update(state, game, game.own && screen !== watched && watched?.besideBoard(state, game));
  }

  async function loadSpectatorScreen() {
    spectatorScreen = await import("./watching/spectator-screen.js")
      .then((code) => code.spectatorScreen(room, signal))
      .catch(() => null);
    redraw();
  }

  function hostedLobby() {
    return parts.keep("lobby", [], () => new Lobby(room, () => setResultAside(undefined), signal));
  }

  /** @param {Snapshot} state */
  function betweenGames(state) {
    const make = viewsOf(state.settings)?.betweenGames;
    return make && parts.keep("between games", [], () => make(room, state, signal));
  }

  /**
   * @param {Snapshot} state
   * @param {Game} game
   */
  function playScreen(state, game) {
    const Screen = viewsOf(game.settings)?.Screen ?? ClassicScreen;
    return parts.keep("play", [Screen], () => {
      const after = traitsOf(state.settings).arranged
        ? afterArranged()
        : new RematchPanel(room, () => setResultAside(room.state?.game));
      return new Screen(room, after, signal);
    });
  }

  /**
   * The board must not wait for the code of what follows its result.
   * @returns {RoomPart}
   */
  function afterArranged() {
    const element = el("div");
    return {
      element,
      update(state) {
        const after = betweenGames(state)?.after;
        setChildren(element, after?.element);
        after?.update(state);
      },
    };
  }

  /** @param {string | undefined} game */
  function setResultAside(game) {
    setAside = game;
    redraw();
  }

  room.listener = { onChange, onRefusal: ({ message }) => toast(message) };
  // The room learns a new name from the next `join`.
  onPlayerChange(() => room.entered && room.enter(), signal);
  signal.addEventListener("abort", () => stepOut(room));
  onChange();
}

/**
 * A classic board is shown at once. Other rules, and the wait for an arranged game, need their code.
 * @param {Snapshot} state
 * @param {Game | null} game
 */
function awaitsViews({ settings }, game) {
  const lacksRules = (/** @type {Settings} */ each) => traitsOf(each).ownRules && !viewsOf(each);
  const lacksLobby = traitsOf(settings).arranged && !viewsOf(settings);
  return lacksRules(settings) || (game ? lacksRules(game.settings) : lacksLobby);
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
  const summary = text.tabTitle({
    mode: describeMode(state.settings),
    count: state.players.length,
  });
  setTitle(state.phase === "countdown" ? text.startingTitle : summary);
}

/**
 * On going to another page. A seat left empty between games would hold up the others, so it is
 * given up; during a game, or with nobody else there, it is kept for the Back button.
 * @param {Room} room
 */
function stepOut(room) {
  const { state, seat, game, connection } = room;
  const playing = game?.own?.state === "playing" && connection.status !== "closed";
  const warning = playing && state && viewsOf(state.settings)?.awayWarning;
  if (warning) {
    toast(warning);
  }
  if (state && seat && state.phase !== "playing" && state.players.length > 1) {
    room.leave();
  } else {
    connection.close();
  }
}
