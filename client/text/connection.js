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
  /** @type {Record<string, { title: string, detail: string }>} */
  endings: {
    no_such_room: {
      title: "There is no such room",
      detail: "Check the code, or ask for a new link. A room closes some time after it empties.",
    },
    expired: { title: "This room has closed", detail: "Nobody had played here for a long time." },
    kicked: { title: "The host removed you", detail: "You cannot come back to this room." },
    room_full: { title: "This room is full", detail: "Every place is taken. Try again later." },
    left: { title: "You left the room", detail: "Your seat is free for someone else." },
  },
};
