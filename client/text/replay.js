export const replay = {
  title: "Replay",
  titleOf: (/** @type {string} */ mode) => `Replay · ${mode}`,
  result: "See the result",
  players: "Players",
  showBoardOf: (/** @type {string} */ name) => `Show the board of ${name}`,
  controls: "Replay controls",
  position: "Position",
  speed: "Speed",
  times: (/** @type {number} */ speed) => `${speed}×`,
  buttons: { play: "Play", pause: "Pause", back: "Previous move", forward: "Next move" },
  keysTitle: "Keys",
  keys: [
    { keys: ["Space"], does: "Play or pause" },
    { keys: ["←", "→"], does: "One move; with Shift, 5 s" },
    { keys: ["S", "F"], does: "Slower, faster" },
    { keys: ["Home", "End"], does: "Start, end" },
  ],
  unavailable: "This game has no replay right now",
  seedCheck: {
    title: "Seed check",
    holds: {
      title: "The seed checks out",
      witnessed: "It matches the commitment that this browser was given when the game began.",
      reported:
        "It matches the commitment on record. This browser was not there at the start, so that comes from the server too.",
    },
    broken: {
      title: "The seed does not check out",
      witnessed: "It is not the seed that this browser was promised when the game began.",
      reported: "It does not match the commitment on record.",
    },
    known: "This seed was chosen or used before, so somebody may have known the board.",
    show: "Seed and hashes",
    seed: "Seed",
    hash: "Its SHA-256, worked out here",
    commitment: "Commitment",
  },
};
