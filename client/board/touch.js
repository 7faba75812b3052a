/**
 * Fingers and pens. Each finger is a tap of its own until one of them travels, so two thumbs can
 * overlap. From then until the last finger lifts, they only pan and pinch.
 */

import { getPreferences } from "../preferences.js";
import { element, placeMarker } from "./element.js";

/**
 * @typedef {import("./viewport.js").Point} Point
 * @typedef {object} Finger
 * @property {number} id
 * @property {import("./grid.js").Cell | null} cell Where it landed.
 * @property {Point} start
 * @property {Point} rest Where it last held still.
 * @property {Point} now
 * @property {number} landedAt
 * @property {"tap" | "lingering" | "spent"} state Only a tap does something when it lifts.
 * @property {number} timer
 */

/** CSS pixels from its start after which a finger is panning. */
const PAN_DISTANCE = 10;
/** A finger that creeps this far may be starting a slow pan, so its long press starts again. */
const CREEP_DISTANCE = 2;
const VIBRATION_MS = 25;

export class TouchInput {
  flagMode = false;
  /** @type {Map<number, Finger>} */
  #fingers = new Map();
  #panning = false;
  /** Wider than the fingertip that hides the cell. */
  #ring = element("div", "minefield-marker minefield-ring");
  #viewport;
  #hand;

  /**
   * @param {import("./viewport.js").Viewport} viewport
   * @param {import("./hand.js").Hand} hand
   * @param {AbortSignal} signal
   */
  constructor(viewport, hand, signal) {
    this.#viewport = viewport;
    this.#hand = hand;
    const { root } = viewport;
    root.addEventListener("pointerdown", (event) => this.#down(event), { signal });
    root.addEventListener("pointermove", (event) => this.#move(event), { signal });
    root.addEventListener("pointerup", (event) => this.#lift(event), { signal });
    root.addEventListener("pointercancel", (event) => this.#lift(event), { signal });
    // Stops the click that would follow a tap, and the text magnifier on iOS.
    root.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), {
      signal,
      passive: false,
    });
    window.addEventListener("blur", () => this.cancel(), { signal });
    signal.addEventListener("abort", () => this.cancel());
  }

  cancel() {
    for (const finger of this.#fingers.values()) {
      this.#forget(finger);
    }
  }

  /** @returns {import("./hand.js").Intent} */
  get #tapIntent() {
    return this.flagMode ? "flag-or-chord" : "open-or-chord";
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.pointerType === "mouse") {
      return;
    }
    // Stops the mouse events that browsers make up for a touch.
    event.preventDefault();
    this.#viewport.root.setPointerCapture(event.pointerId);
    const cell = this.#viewport.cellAt(event);
    /** @type {Finger} */
    const finger = {
      id: event.pointerId,
      cell,
      start: event,
      rest: event,
      now: event,
      landedAt: event.timeStamp,
      state: this.#panning ? "spent" : "tap",
      timer: 0,
    };
    this.#fingers.set(finger.id, finger);
    if (cell && !this.#panning) {
      this.#hand.pointAt(cell);
      this.#hand.setPress(finger.id, { intent: this.#tapIntent, cell });
      this.#awaitLongPress(finger);
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const finger = this.#fingers.get(event.pointerId);
    if (!finger) {
      return;
    }
    const before = this.#grip();
    finger.now = event;
    if (!this.#panning && distance(finger.start, event) > PAN_DISTANCE) {
      this.#startPanning();
    }
    if (this.#panning) {
      this.#follow(before, this.#grip());
    } else if (finger.state !== "spent" && distance(finger.rest, event) >= CREEP_DISTANCE) {
      finger.rest = event;
      this.#awaitLongPress(finger);
    }
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    const finger = this.#fingers.get(event.pointerId);
    if (!finger) {
      return;
    }
    const wasQuick = event.timeStamp - finger.landedAt < getPreferences().longPressMs;
    const crept = finger.rest !== finger.start;
    const isTap = event.type === "pointerup" && finger.state === "tap" && (wasQuick || !crept);
    this.#forget(finger);
    if (isTap && finger.cell) {
      this.#hand.act(this.#tapIntent, finger.cell);
    }
  }

  /** @param {Finger} finger */
  #awaitLongPress(finger) {
    clearTimeout(finger.timer);
    finger.timer = setTimeout(() => this.#longPress(finger), getPreferences().longPressMs);
  }

  /** @param {Finger} finger */
  #longPress(finger) {
    if (this.#fingers.size > 1) {
      // The other finger is a thumb in mid-tap, or else the second half of a slow pinch.
      const twoAreResting = [...this.#fingers.values()].some(({ state }) => state === "lingering");
      finger.state = "lingering";
      if (twoAreResting) {
        this.#startPanning();
      } else {
        this.#awaitLongPress(finger);
      }
      return;
    }
    this.#spend(finger);
    const intent = this.flagMode ? "open-or-chord" : "flag-or-chord";
    if (finger.cell && this.#hand.act(intent, finger.cell)) {
      placeMarker(this.#ring, finger.cell);
      this.#viewport.field.append(this.#ring);
      navigator.vibrate?.(VIBRATION_MS);
    }
  }

  #startPanning() {
    this.#panning = true;
    for (const finger of this.#fingers.values()) {
      this.#spend(finger);
    }
  }

  /** The middle of the first two fingers, and how far apart they are. */
  #grip() {
    const [first, second = first] = [...this.#fingers.values()].map((finger) => finger.now);
    return {
      clientX: (first.clientX + second.clientX) / 2,
      clientY: (first.clientY + second.clientY) / 2,
      spread: distance(first, second),
    };
  }

  /**
   * @param {Point & { spread: number }} before
   * @param {Point & { spread: number }} after
   */
  #follow(before, after) {
    if (before.spread > 0 && after.spread > 0) {
      this.#viewport.zoomBy(after.spread / before.spread, before, after);
    } else {
      this.#viewport.dragBy(after.clientX - before.clientX, after.clientY - before.clientY);
    }
  }

  /** @param {Finger} finger */
  #spend(finger) {
    finger.state = "spent";
    clearTimeout(finger.timer);
    this.#hand.setPress(finger.id, null);
  }

  /** @param {Finger} finger */
  #forget(finger) {
    this.#spend(finger);
    this.#fingers.delete(finger.id);
    if (this.#fingers.size === 0) {
      this.#panning = false;
      this.#ring.remove();
    }
  }
}

/**
 * @param {Point} one
 * @param {Point} other
 */
function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}
