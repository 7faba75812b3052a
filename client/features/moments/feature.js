/** A moment of its own for a win, a series win and a personal best. */

import { hooks } from "../../game/hooks.js";

/** Only a page that saw the game end knows of it, so a reload celebrates nothing again. */
let justEnded = "";

hooks.gameEnded.push((game) => {
  justEnded = game;
});

hooks.roomDrawn.push((room, signal) => {
  const { game } = room;
  if (game?.result && game.id === justEnded) {
    justEnded = "";
    // The result says the same, so a failure needs no words.
    import("./moments.js").then(({ celebrate }) => celebrate(room, game, signal)).catch(() => {});
  }
});
