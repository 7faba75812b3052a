/** This tab's search for a duel. It belongs to no page, so the player can do other things meanwhile. */

import { Stored } from "../../common/storage.js";
import { common } from "../../common/text.js";
import { hooks } from "../../game/hooks.js";
import { traitsOf } from "../../game/modes.js";
import { connection as connectionText } from "../../game/room/text.js";
import { api } from "../../net/api.js";
import { Connection } from "../../net/connection.js";
import { currentPlayer, onPlayerChange } from "../../net/identity.js";
import { onNavigate, redirect } from "../../shell/router.js";
import { toast } from "../../ui/toast.js";
import { isOnWaitingPage } from "./addresses.js";
import { callToDuel, goToRoom } from "./duel-call.js";
import { showSign } from "./sign.js";
import { duels as text } from "./text.js";

/**
 * @import { FromServer, PlayerName, Snapshot } from "../../net/schema.js"
 * @import { Refusal } from "../../net/protocol.js"
 * @import { Room } from "../../game/room/room.js"
 *
 * @typedef {object} Wait What outlives a reload.
 * @property {string[]} levels
 * @property {number} sinceMs
 * @property {string} [offeredBot] Its strength.
 * @property {string} [room] The duel that was found, until it has begun.
 * @property {string} [from] The address from which the player was taken there.
 *
 * @typedef {{ title: string, detail: string, verb?: string }} Ending With a verb, it can be retried.
 */

/** A tab that comes back after longer than this was not reloaded, but restored. */
const RESUMED_WITHIN_MS = 60_000;
/** A tab that is hidden for longer has been forgotten, so it gives up its place until it is shown. */
const LONGEST_HIDDEN_MS = 10 * 60_000;
const CALLED_OFF = ["aborted", "no_such_room"];

/** @type {Stored<{ wait: Wait, player: string, leftMs: number }>} */
const stored = new Stored("sessionStorage", "search");

class Search extends EventTarget {
  /** @type {Wait | null} */
  wait = null;
  /** @type {Ending | null} Why the last search stopped, unless the player stopped it. */
  ending = null;
  /** @type {Record<string, number | undefined>} By level: everyone who waits there. */
  counts = {};
  /** @type {{ player: PlayerName, level: string } | null} The rival who is being asked for. */
  #choice = null;
  #playerId = "";
  /** Aborting it takes down the call to a duel. */
  #call = new AbortController();
  #pause = 0;
  connection = new Connection({
    onOpen: () => this.#ask(),
    onMessage: (message) => this.#receive(message),
    onStatus: () => this.#noteStatus(),
  });

  constructor() {
    super();
    onPlayerChange(({ id }) => {
      this.#playerId = id;
    });
    onNavigate(() => this.#notePage());
    hooks.seated.push((snapshot) => this.#noteSeat(snapshot));
    hooks.roomDrawn.push((room) => this.#noteRoom(room));
    addEventListener("pagehide", () => this.#save());
    document.addEventListener("visibilitychange", () => this.#noteVisibility());
    this.#resume();
  }

  /** The levels at which the player is waiting. */
  get levels() {
    return this.wait && !this.wait.room ? this.wait.levels : [];
  }

  get waitedMs() {
    return this.wait ? Date.now() - this.wait.sinceMs : 0;
  }

  /** @param {string[]} levels */
  waitAt(levels) {
    if (!this.wait?.room && levels.join() !== this.levels.join()) {
      this.wait = { sinceMs: Date.now(), ...this.wait, levels };
      this.#connect();
    }
  }

  /**
   * @param {PlayerName} player One who is waiting at that level.
   * @param {string} level
   */
  choose(player, level) {
    if (!this.#choice && !this.wait?.room) {
      this.#choice = { player, level };
      this.#connect();
    }
  }

  /** @param {Ending | null} [ending] */
  stop(ending = null) {
    this.wait = null;
    this.#choice = null;
    this.ending = ending;
    this.#call.abort();
    this.connection.close();
    this.#changed();
    if (!document.hidden) {
      this.#tellEnding();
    }
  }

  async #resume() {
    const saved = stored.read();
    const isRecent = saved && Date.now() - saved.leftMs < RESUMED_WITHIN_MS;
    this.wait = isRecent ? saved.wait : null;
    this.#playerId = isRecent ? saved.player : "";
    const { wait } = this;
    // Out of reach, the server is asked again by the socket.
    const player = await currentPlayer().catch(() => undefined);
    this.#playerId = player?.id ?? this.#playerId;
    if (!wait || wait !== this.wait) {
      this.#changed();
    } else if (player !== undefined && saved?.player && player?.id !== saved.player) {
      this.stop();
    } else if (wait.from) {
      this.#notePage();
    } else if (wait.room) {
      this.#found(wait.room);
    } else {
      this.#connect();
    }
  }

  #connect() {
    this.ending = null;
    if (this.connection.status === "closed") {
      this.connection.open();
    } else {
      this.#ask();
    }
    this.#noteVisibility();
    this.#changed();
  }

  #ask() {
    const [level, ...also] = this.levels;
    if (this.#choice) {
      const { player, level: theirs } = this.#choice;
      this.connection.send({ type: "queue", level: theirs, rival: player.id, join: false });
    } else if (level) {
      this.connection.send({ type: "queue", level, also, join: false });
    }
  }

  /** @param {FromServer} message */
  #receive(message) {
    if (this.wait?.room) {
      return;
    }
    if (message.type === "queued") {
      this.counts[message.level] = message.waiting;
    } else if (message.type === "bot_offer") {
      this.#offerBot(message.strength);
    } else if (message.type === "paired") {
      this.#found(message.room);
    } else if (message.type === "unqueued" && message.reason === "replaced") {
      this.stop(text.replaced);
    } else if (message.type === "error") {
      this.#refused(message);
    }
    this.#changed();
  }

  /** @param {string} strength */
  #offerBot(strength) {
    if (this.wait && !this.wait.offeredBot) {
      this.wait.offeredBot = strength;
      if (!isOnWaitingPage()) {
        toast(text.botMeanwhile);
      }
    }
  }

  /** @param {string} room */
  #found(room) {
    const chosen = this.#choice;
    this.#choice = null;
    /** @type {Wait} */
    const wait = { levels: chosen ? [chosen.level] : [], sinceMs: Date.now(), ...this.wait, room };
    this.wait = wait;
    this.#call = new AbortController();
    callToDuel(room, Boolean(chosen) || isOnWaitingPage(), this.#call.signal, {
      onGo: () => {
        wait.from = location.pathname + location.search;
        this.#call.abort();
        this.connection.close();
        this.#changed();
      },
      onDecline: () => this.#decline(),
      onMissed: () => this.stop(text.missed),
    });
  }

  /** To come and go calls the duel off at once, so the rival need not wait. */
  #decline() {
    if (this.wait?.room) {
      this.connection.send({ type: "join", room: this.wait.room });
      this.connection.send({ type: "leave" });
    }
    this.stop();
  }

  /** @param {Refusal} refusal */
  #refused({ code, message }) {
    if (code === "unavailable") {
      this.connection.retry();
    } else if (code === "already_playing") {
      this.#goToGameUnderWay({ title: text.refused, detail: message, verb: common.retry });
    } else if (code === "unauthenticated") {
      // A close follows, and the socket comes back with a login.
    } else if (this.#choice) {
      const { name } = this.#choice.player;
      this.#giveUpChoice(code === "not_waiting" ? text.tooLate({ name }) : message);
    } else {
      const verb = code === "bots_unrated" || code === "banned" ? undefined : common.retry;
      this.stop({ title: text.refused, detail: message, verb });
    }
  }

  /** @param {string} why */
  #giveUpChoice(why) {
    this.#choice = null;
    toast(why);
    if (this.wait) {
      this.#ask();
    } else {
      this.stop();
    }
  }

  /**
   * The player was paired in another tab, or as the socket broke.
   * @param {Ending} otherwise
   */
  async #goToGameUnderWay(otherwise) {
    const calls = await api("GET /calls").catch(() => null);
    const game = calls?.games.find((each) => traitsOf(each).arranged);
    if (this.wait?.room || this.connection.status === "closed") {
      return;
    }
    if (game && !document.hidden) {
      this.stop();
      toast(text.finishFirst);
      goToRoom(game.room);
    } else {
      this.stop(otherwise);
    }
  }

  #noteStatus() {
    const { status } = this.connection;
    if (status !== "open") {
      this.counts = {};
    }
    if (status === "no-cookies") {
      this.stop({ ...connectionText.noCookies, verb: common.retry });
    } else if (status === "lost" && this.#choice) {
      // A duel must not spring up whenever the link comes back.
      this.#giveUpChoice(common.unreachable);
    }
    this.#changed();
  }

  #noteVisibility() {
    clearTimeout(this.#pause);
    if (document.hidden) {
      this.#pause = setTimeout(() => this.connection.close(), LONGEST_HIDDEN_MS);
    } else if (this.levels.length > 0 && this.connection.status === "closed") {
      this.connection.open();
    } else {
      this.#tellEnding();
    }
  }

  /** The waiting page shows it by itself. */
  #tellEnding() {
    if (this.ending && !isOnWaitingPage()) {
      toast(this.ending.detail);
      this.ending = null;
    }
  }

  #notePage() {
    if (this.wait?.from && location.pathname !== `/r/${this.wait.room}`) {
      this.stop();
    }
    // The page that was left has shown it.
    this.ending = null;
    this.#changed();
  }

  /**
   * A daily, or a game with others, must not be lost to a duel.
   * @param {Snapshot} snapshot
   */
  #noteSeat({ room, settings }) {
    if (this.wait && room !== this.wait.room && !traitsOf(settings).canWait) {
      this.#decline();
      toast(text.leftForGame);
    }
  }

  /** @param {Room} room */
  #noteRoom({ code, ending, gamesSeen }) {
    const { wait } = this;
    if (!wait?.from || code !== wait.room) {
      return;
    }
    if (gamesSeen.size > 0) {
      this.stop();
    } else if (ending && CALLED_OFF.includes(ending.code)) {
      this.wait = { levels: wait.levels, sinceMs: wait.sinceMs };
      toast(text.aborted);
      redirect(wait.from);
      this.#connect();
    }
  }

  #changed() {
    this.#save();
    this.dispatchEvent(new Event("change"));
  }

  #save() {
    stored.write(this.wait && { wait: this.wait, player: this.#playerId, leftMs: Date.now() });
  }
}

export const search = new Search();

showSign(search);
