export const bots = {
  add: "Add a bot",
  addShort: "Add",
  /** @type {Record<string, string>} */
  strengths: { easy: "Easy", medium: "Medium", hard: "Hard", master: "Master" },
  offer: "Play a bot instead",
  play: "Play the bot",
  unrated: "It sees only what you see. The game is unrated.",
};
