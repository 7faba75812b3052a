/** One address that follows a series, a player or a tournament from game to game. */

import { addPage } from "../../shell/router.js";

addPage({
  path: /^\/tv\/(?<kind>room|player|t)\/(?<id>[^/]+)\/?$/,
  load: () => import("./broadcast-page.js"),
  styles: ["game/watching/map.css", "game/watching/watching.css", "features/broadcasts/tv.css"],
});
