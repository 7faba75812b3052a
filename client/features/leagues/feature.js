/** A club's main page, and its monthly league. */

import { addPage } from "../../shell/router.js";

const styles = [
  "ui/tables.css",
  "features/accounts/accounts.css",
  "features/clubs/clubs.css",
  "features/leagues/leagues.css",
];

addPage({ path: /^\/clubs\/(?<id>\w+)\/?$/, load: () => import("./club-page.js"), styles });
addPage({
  path: /^\/clubs\/(?<id>\w+)\/league\/?$/,
  load: () => import("./league-page.js"),
  styles,
});
