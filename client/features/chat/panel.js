/** The chat of the lobby, a tournament or a club, on a socket of its own. */

import { api } from "../../net/api.js";
import { Follower } from "../../net/follow.js";
import { loadStylesheet } from "../../ui/stylesheets.js";
import { ChatView } from "./view.js";

/** @import { ChatHistory } from "../../net/schema.js" */

/** Nothing announces the end of a race that is being played in another tab. */
const HELD_POLL_MS = 5000;

/**
 * @param {string} channel `lobby`, `tournament:ID` or `club:ID`.
 * @param {AbortSignal} signal
 */
export function chatPanel(channel, signal) {
  const refresh = () => follower.refresh();
  const view = new ChatView(channel, refresh, signal);
  let isHeld = false;
  /** @type {Follower<ChatHistory>} */
  const follower = new Follower(
    {
      onData(history) {
        isHeld = history.held;
        view.show(history);
      },
      onLink: (isUp) => view.setLink(isUp),
      onMessage: (message) => message.type === "chat" && view.add(message),
    },
    signal,
  );
  follower.show(() => api("GET /chat/{channel}", { channel }));
  const poll = setInterval(() => isHeld && refresh(), HELD_POLL_MS);
  signal.addEventListener("abort", () => clearInterval(poll));
  document.addEventListener("visibilitychange", refresh, { signal });
  loadStylesheet("features/chat/chat.css").catch(() => {});
  return view.element;
}
