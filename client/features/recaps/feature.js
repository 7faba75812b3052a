/** The attempts at one board, played side by side as one race. */

import { BOARD_STYLES } from "../../game/styles.js";
import { addPage } from "../../shell/router.js";

addPage({
  path: /^\/recap\/(?:daily\/(?<date>[^/]+)\/(?<board>[^/]+)|sealed\/(?<race>[^/]+))\/?$/,
  load: () => import("./recap-page.js"),
  styles: [
    ...BOARD_STYLES,
    "game/play/game-panel.css",
    "game/result/result.css",
    "game/replay/replay.css",
    "features/recaps/recaps.css",
  ],
});
