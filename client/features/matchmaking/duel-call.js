/** Tells the player that a rival is found, and takes them to the duel once they can see it. */

import { navigate, pageAt, redirect, setTitle } from "../../shell/router.js";
import { button, el, setText } from "../../ui/dom.js";
import { playSound } from "../../ui/sounds.js";
import { isOnWaitingPage } from "./addresses.js";
import { duels as text } from "./text.js";

/** For someone who was doing something else: time to see the call, and to turn it down. */
const NOTICE_S = 3;
/** The server waits for 15 seconds, and entering takes a moment. */
const MISSED_AFTER_MS = 14_000;
const SHIELDED_MS = 1000;

/**
 * @param {string} room
 * @param {boolean} isExpected The player is doing nothing but wait for it.
 * @param {AbortSignal} signal Aborted once the call is answered in any way.
 * @param {{ onGo(): void, onDecline(): void, onMissed(): void }} listener
 */
export function callToDuel(room, isExpected, signal, { onGo, onDecline, onMissed }) {
  const foundMs = Date.now();
  const title = document.title;
  const detail = el("span", { class: "muted small", "aria-hidden": "true" });
  const banner = el(
    "aside",
    { class: "duel-call", "aria-label": text.found },
    el("p", { role: "alert" }, el("strong", {}, text.found), detail),
    button(text.goNow, go, "primary"),
    button(text.decline, onDecline, "quiet"),
  );

  function go() {
    onGo();
    if (!isExpected) {
      shieldFromLateClicks();
    }
    goToRoom(room);
  }

  /** A hidden tab never joins, so that nobody loses a duel that they have not seen. */
  function check() {
    const waitedMs = Date.now() - foundMs;
    const seconds = isExpected ? 0 : Math.ceil(NOTICE_S - waitedMs / 1000);
    if (waitedMs > MISSED_AFTER_MS) {
      onMissed();
    } else if (seconds <= 0 && !document.hidden) {
      go();
    } else {
      setText(detail, text.opensIn({ count: Math.max(1, seconds) }));
    }
  }

  const checking = setInterval(check, 250);
  document.addEventListener("visibilitychange", check, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(checking);
    banner.remove();
    document.title = title;
  });
  if (!isExpected || !document.hasFocus()) {
    // Whatever the preferences: the duel is called off without a player who is looking elsewhere.
    playSound("start");
  }
  // If this fails, the room's page says so.
  pageAt(`/r/${room}`)
    ?.load()
    .catch(() => {});
  setTitle(text.found);
  document.body.append(banner);
  check();
}

/** @param {string} room */
export function goToRoom(room) {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
  }
  // Back must not return to a wait that is over.
  (isOnWaitingPage() ? redirect : navigate)(`/r/${room}`);
}

/** The duel's board is locked for its countdown, but its button for leaving is not. */
function shieldFromLateClicks() {
  const oncontextmenu = (/** @type {Event} */ event) => event.preventDefault();
  const shield = el("div", { class: "click-shield", oncontextmenu });
  document.body.append(shield);
  setTimeout(() => shield.remove(), SHIELDED_MS);
}
