import { el, setText } from "../../ui/dom.js";
import { sealed as text } from "./text.js";
import { describeTimeLeft } from "./wording.js";

/** A timer may be late after the device has slept, so the time left is looked at this often. */
const TICK_MS = 500;

/**
 * The time until a race closes. It counts from what the server said, as this device's date may be
 * wrong.
 * @param {AbortSignal} signal
 * @param {() => void} onClosed
 */
export function countdown(signal, onClosed) {
  const element = el("strong", { role: "timer" });
  /** @type {number | null} */
  let closesAt = null;

  function tick() {
    const leftMs = closesAt === null ? 0 : closesAt - Date.now();
    setText(element, leftMs > 0 ? describeTimeLeft(leftMs) : text.closed);
    if (closesAt !== null && leftMs <= 0) {
      closesAt = null;
      onClosed();
    }
  }

  const ticking = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return {
    element,
    /** @param {number} closesInMs */
    show(closesInMs) {
      closesAt = closesInMs > 0 ? Date.now() + closesInMs : null;
      tick();
    },
  };
}
