export const connection = {
  entering: "Entering the room…",
  waitingForServer: "The server is not answering. Still trying…",
  reconnecting: "Reconnecting…",
  reconnectingWithMoves: "Reconnecting… Your clicks are kept.",
  playHere: "Play here",
  newRoom: "Start a new race",
  soloExpired: "That game can no longer be played, so here is a new board.",
  seatTaken: {
    title: "You are playing in another tab",
    detail: "Your seat moved to another tab or window. You can bring it back here.",
  },
  noCookies: {
    title: "Cookies are blocked",
    detail: "Minearena needs one cookie to keep your seat. Allow it for this site, then try again.",
  },
  refused: "You could not enter the room",
  /** @type {Record<string, { title: string, onward: string }>} By the request's type. */
  refusedRequests: {
    daily: { title: "This daily cannot be played", onward: "See the dailies" },
    challenge: { title: "This challenge cannot be played", onward: "Start a new race" },
    queue: { title: "You could not join the queue", onward: "Choose a level" },
  },
  /** @type {Record<string, string>} Titles for the server's own words, by error code. */
  refusals: {
    banned: "You are banned from this server",
    already_played: "You have played this board",
    day_over: "That day is over",
    no_such_daily: "There is no such daily",
    no_such_challenge: "There is no such challenge",
  },
  /** @type {Record<string, { title: string, detail: string }>} */
  endings: {
    no_such_room: {
      title: "There is no such room",
      detail: "Check the code, or ask for a new link. A room closes some time after it empties.",
    },
    expired: { title: "This room has closed", detail: "Nobody had played here for a long time." },
    kicked: { title: "The host removed you", detail: "You cannot come back to this room." },
    room_full: { title: "This room is full", detail: "Every place is taken. Try again later." },
    aborted: {
      title: "The duel was called off",
      detail: "A player left before it began. No rating changed.",
    },
    left: { title: "You left the room", detail: "Your seat is free for someone else." },
  },
};
