import { keyName } from "../../board/keys.js";

/** @import { Playback } from "./playback.js" */

const JUMP_MS = 5000;

/**
 * @param {Playback} playback
 * @param {AbortSignal} signal
 */
export function listenForKeys(playback, signal) {
  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const commands = {
    space: () => playback.toggle(),
    k: () => playback.toggle(),
    arrowleft: (event) => move(-1, event.shiftKey),
    arrowright: (event) => move(1, event.shiftKey),
    home: () => playback.rewind(),
    end: () => playback.seek(playback.durationMs),
    s: () => playback.shiftSpeed(-1),
    f: () => playback.shiftSpeed(1),
  };

  /**
   * @param {1 | -1} direction
   * @param {boolean} far
   */
  function move(direction, far) {
    if (far) {
      playback.seek(playback.timeMs + direction * JUMP_MS);
    } else {
      playback.step(direction);
    }
  }

  onKeys(commands, signal);
}

/**
 * It listens before the boards do, since their own keys are for playing.
 * @param {Record<string, (event: KeyboardEvent) => void>} commands By `keyName`, in lower case.
 * @param {AbortSignal} signal
 */
export function onKeys(commands, signal) {
  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    const command = commands[keyName(event)?.toLowerCase() ?? ""];
    if (command && !isTaken(event)) {
      event.preventDefault();
      event.stopPropagation();
      command(event);
    }
  }

  addEventListener("keydown", keyDown, { capture: true, signal });
}

/**
 * Whether the control that has the focus needs this key.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key }) {
  const always = "dialog, select, textarea, input:not([type=range], [type=checkbox], [type=radio])";
  const owners = key === " " ? `${always}, button, summary` : always;
  return target instanceof Element && target.closest(owners) !== null;
}
