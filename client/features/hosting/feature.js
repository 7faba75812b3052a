/** What the host makes their own: the About page, the members, and who may enter. */

import { isInviteOnly } from "../../net/site.js";
import { addMenuEntry } from "../../shell/menu.js";
import { addPage, guardPages } from "../../shell/router.js";
import { menu } from "../text.js";

addPage({
  path: /^\/about\/?$/,
  load: () => import("./about-page.js"),
  styles: ["features/accounts/accounts.css", "features/hosting/hosting.css"],
});

addPage({
  path: /^\/host(?:\/(?<view>invitations))?\/?$/,
  load: () => import("./host-page.js"),
  styles: [
    "ui/tables.css",
    "features/accounts/accounts.css",
    "features/moderation/moderation.css",
    "features/hosting/hosting.css",
  ],
});

addMenuEntry({ group: "community", order: 90, label: menu.about, href: "/about", icon: "mine" });

if (isInviteOnly) {
  guardPages(async () => (await import("./guard.js")).pageInstead());
}
