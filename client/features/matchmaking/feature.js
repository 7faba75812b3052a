/** Quick match: the queue, and the rated duel that it finds. */

import { Stored } from "../../common/storage.js";
import { addMode } from "../../game/modes.js";
import { ROOM_STYLES } from "../../game/styles.js";
import { addMenuEntry } from "../../shell/menu.js";
import { addPage, onStart } from "../../shell/router.js";
import { menu } from "../text.js";

addPage({
  path: /^\/quick(?:\/(?<levels>[^/]+))?\/?$/,
  load: () => import("./quick-match-page.js"),
  styles: [...ROOM_STYLES, "features/matchmaking/duel.css", "features/matchmaking/quick-match.css"],
});

addMenuEntry({ group: "play", order: 30, label: menu.quickMatch, href: "/quick", icon: "duel" });

onStart(() => {
  // Only a tab that was searching before a reload pays for the search's code.
  if (new Stored("sessionStorage", "search").read()) {
    import("./search.js").catch(() => {});
  }
});

addMode("duel", {
  arranged: true,
  rated: true,
  icon: "duel",
  exit: () => "/quick",
  load: () => import("./mode.js"),
});
