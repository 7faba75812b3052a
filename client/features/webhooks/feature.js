/** A club's posts to Discord or Slack, for its admins. */

import { addPage } from "../../shell/router.js";

addPage({
  path: /^\/clubs\/(?<id>\w+)\/posts\/?$/,
  load: () => import("./posts-page.js"),
  styles: [
    "features/accounts/accounts.css",
    "features/clubs/clubs.css",
    "features/webhooks/webhooks.css",
  ],
});
