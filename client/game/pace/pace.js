/**
 * The race at the edge of a racer's eye: a track along the top of the board, and a few words above
 * it. Screen readers are spared both, since the list of racers has the same facts for the asking.
 */

import { common } from "../../common/text.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { formatTime, withUnit } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { Parts } from "../../ui/parts.js";
import { playerBadge } from "../../ui/player.js";
import { loadStylesheet } from "../../ui/stylesheets.js";
import { play } from "../play/text.js";
import { placeName } from "../result/standings.js";
import { gapMs } from "../standing/gap.js";
import { contenders, Lead } from "../standing/lead.js";
import { pace as text } from "./text.js";

/**
 * @import { Game } from "../room/game.js"
 * @import { Room } from "../room/room.js"
 * @import { Place } from "../standing/lead.js"
 */

const RIVALS_ON_TRACK = 3;
/** Words that change more often than this draw the eye. */
const STEADY_MS = 400;
const SIGN_MS = 2500;

/**
 * @param {Room} room
 * @param {Game} game
 */
export async function paceOf(room, game) {
  await loadStylesheet("game/pace/pace.css");
  return new Pace(room, game);
}

export class Pace {
  words = el("span", { class: "pace", "aria-hidden": "true" });
  track = el("span", { class: "pace-track", "aria-hidden": "true" });
  #room;
  #game;
  #lead;
  #parts = new Parts();
  #label = el("span", { class: "pace-label" });
  #rank = el("b");
  #arrow = el("span", { class: "pace-arrow" });
  #frozen = el("span");
  #freeze = el("span", { class: "pace-freeze" }, icon("freeze"), this.#frozen);
  #drawnAt = Number.NEGATIVE_INFINITY;
  #signUntil = 0;

  /**
   * @param {Room} room
   * @param {Game} game
   */
  constructor(room, game) {
    this.#room = room;
    this.#game = game;
    this.#lead = new Lead(game.safeCells);
  }

  /** Gives whether there is a race to show: this player and a rival are still in it. */
  update() {
    const { progress, you, elapsedMs, own, over } = this.#game;
    const places = [...progress.values()].map(({ player, opened, state, time_ms }) => {
      return { id: player, opened, state, timeMs: time_ms };
    });
    const field = contenders(places);
    const rivals = field.filter(({ id }) => id !== you);
    if (over || own?.state !== "playing" || !rivals.length) {
      return false;
    }
    const { leader, changes } = this.#lead;
    this.#lead.update(places, elapsedMs);
    const now = performance.now();
    // In a crowd, the lead passes between strangers all the time.
    const matters = rivals.length <= RIVALS_ON_TRACK || [leader, this.#lead.leader].includes(you);
    if (this.#lead.changes > changes) {
      this.#signUntil = matters ? now + SIGN_MS : 0;
    }
    if (now - this.#drawnAt >= STEADY_MS) {
      this.#drawnAt = now;
      this.#drawWords(own.opened, rivals, now < this.#signUntil);
      this.#drawTrack([
        ...rivals
          .slice(0, RIVALS_ON_TRACK)
          .map(({ id }) => id)
          .reverse(),
        you,
      ]);
    }
    return true;
  }

  /**
   * @param {number} opened
   * @param {Place[]} rivals The furthest first.
   * @param {boolean} leadChanged
   */
  #drawWords(opened, rivals, leadChanged) {
    const game = this.#game;
    const { leader, margin } = this.#lead;
    // Two rivals who are level do not swap places here.
    const holder = rivals.find(({ id }) => id === leader);
    const rival = holder && rivals[0].opened - holder.opened < margin ? holder : rivals[0];
    const difference = opened - rival.opened;
    const standing = Math.abs(difference) < margin ? "level" : difference > 0 ? "ahead" : "behind";
    const isSign = leadChanged && leader === (standing === "ahead" ? game.you : rival.id);
    const frozenMs = game.frozenMs(game.progress.get(rival.id));
    let words = text.level;
    if (standing !== "level") {
      const gap = this.#gap(standing === "ahead" ? game.you : rival.id, opened, rival.opened);
      const sign = standing === "ahead" ? text.youLead : text.takesLead;
      words = isSign ? sign : text[standing]({ gap });
    }
    const place = 1 + rivals.filter((each) => each.opened > opened).length;
    setText(this.#label, words);
    setText(this.#rank, placeName(place));
    setText(this.#frozen, Math.ceil(frozenMs / 1000));
    this.words.dataset.standing = standing;
    this.words.classList.toggle("sign", isSign && standing !== "level");
    setChildren(
      this.words,
      this.#badge(rival.id, "words"),
      frozenMs > 0 && this.#freeze,
      this.#arrow,
      this.#label,
      rivals.length > 1 && !isSign && !frozenMs && this.#rank,
    );
  }

  /**
   * After a reload, the page may not know when the one in front came by. Then it counts cells.
   * @param {string} front
   * @param {number[]} counts
   */
  #gap(front, ...counts) {
    const { history, elapsedMs } = this.#game;
    const curve = history[front]?.opened ?? [];
    const fewer = Math.min(...counts);
    if (!curve.length || curve[0][1] > fewer) {
      return play.cells({ count: Math.max(...counts) - fewer });
    }
    return withUnit(formatTime(Math.max(1000, gapMs(curve, fewer, elapsedMs)), 0));
  }

  /** @param {string[]} players The last is drawn on top. */
  #drawTrack(players) {
    const game = this.#game;
    const marks = players.map((player) => {
      const progress = game.progress.get(player);
      const mark =
        player === game.you
          ? this.#parts.keep("you", [], () => el("span", { class: "pace-you" }))
          : this.#badge(player, "track");
      mark.style.setProperty("--share", String((progress?.opened ?? 0) / game.safeCells));
      mark.classList.toggle("iced", game.frozenMs(progress) > 0);
      return mark;
    });
    setChildren(this.track, ...marks);
  }

  /**
   * @param {string} player
   * @param {string} where
   */
  #badge(player, where) {
    const seating = [...this.#game.progress.keys()];
    const names = seating.map((id) => this.#room.names.get(id) ?? common.formerPlayer);
    const seat = seating.indexOf(player);
    const make = () => playerBadge(seat, names[seat], names);
    return this.#parts.keep(`${where} ${player}`, [names.join()], make);
  }
}
