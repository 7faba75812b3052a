/** Flags, the duel of turns. */

import { bind, group, seedField } from "../../game/settings/form.js";
import { settings as shared } from "../../game/settings/text.js";
import { el } from "../../ui/dom.js";
import { numberField } from "../../ui/fields.js";
import { watchedBoard } from "./flags-frame.js";
import { TURN_SECONDS } from "./rules.js";
import { replayViewer, savedGame } from "./saved-game.js";
import { FlagsScreen } from "./screen.js";
import { flags as text } from "./text.js";

/** @type {import("../../game/modes.js").Views} */
export const views = {
  styles: ["game/play/game-panel.css", "features/flags/flags.css"],
  Screen: FlagsScreen,
  pitch: text.pitch,
  savedGame,
  replayViewer,
  watchedBoard,

  settingsForm: (change) =>
    group(el("div", { class: "settings-form" }), [
      bind(
        numberField(text.turnClock, TURN_SECONDS, (turn_s) => change({ turn_s })),
        ({ turn_s }) => turn_s,
      ),
      bind(
        numberField(shared.bestOf, { min: 1, max: 15, step: 2 }, (best_of) => change({ best_of })),
        ({ best_of }) => best_of,
      ),
      bind(seedField(change), ({ typed_seed }) => typed_seed),
    ]),

  describeRules: ({ turn_s = 0, best_of = 1, typed_seed }) => [
    ...Object.values(text.rules),
    text.secondsATurn({ count: turn_s }),
    ...(best_of > 1 ? [shared.facts.bestOf({ count: best_of })] : []),
    ...(typed_seed ? [shared.facts.typedSeed] : []),
  ],
};
