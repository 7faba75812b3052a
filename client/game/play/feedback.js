/** What a player hears and feels of their own game. */

import { getPreferences, onPreferencesChange } from "../../board/preferences.js";
import { traitsOf } from "../modes.js";

/** @type {Record<string, number[]>} Milliseconds on and off. */
const VIBRATIONS = { mine: [80, 40, 120], win: [30, 60, 30, 60, 60], start: [40] };

/** @param {"open" | "flag" | "mine" | "win" | "start" | "series" | "best"} event */
export function announce(event) {
  const { haptics } = getPreferences();
  // Without a touch or click so far, the browser refuses and complains.
  if (haptics && VIBRATIONS[event] && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(VIBRATIONS[event]);
  }
  loadSounds()?.then((sounds) => sounds?.playSound(event));
}

function loadSounds() {
  return getPreferences().sound ? import("../../ui/sounds.js").catch(() => null) : null;
}

// They must be there for the click that comes before the first of them.
loadSounds();
onPreferencesChange(loadSounds);

/** Announces each change of a game once, and nothing of how it stood when it was first seen. */
export class Feedback {
  /** @type {{ game: object, started: boolean, mistakes: number, won: boolean } | null} */
  #last = null;

  /** @param {import("../room/game.js").Game} game */
  update(game) {
    const last = this.#last?.game === game ? this.#last : null;
    const { own, settings } = game;
    const now = {
      game,
      started: Boolean(own),
      mistakes: own?.mistakes ?? 0,
      won: own?.state === "cleared",
    };
    this.#last = now;
    if (!last?.started) {
      if (last && now.started && !traitsOf(settings).startsOnClick) {
        announce("start");
      }
    } else if (now.won && !last.won) {
      announce("win");
    } else if (now.mistakes > last.mistakes) {
      announce("mine");
    }
  }
}
