/** The site's sections. A new one is a line in `SECTIONS`. */

import { onNavigate } from "../router.js";
import { common } from "../text/common.js";
import { el } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @typedef {object} Section
 * @property {keyof typeof common.sections} name
 * @property {string} href
 * @property {import("./icons.js").IconName} iconName
 * @property {RegExp} holds The paths that belong to it.
 */

/** @type {Section[]} */
const SECTIONS = [
  { name: "play", href: "/", iconName: "mine", holds: /^\/$/ },
  { name: "quickMatch", href: "/quick", iconName: "duel", holds: /^\/quick\b/ },
  { name: "daily", href: "/daily", iconName: "calendar", holds: /^\/daily\b/ },
  { name: "tournaments", href: "/tournaments", iconName: "race", holds: /^\/t(ournaments)?\b/ },
  { name: "variants", href: "/variants", iconName: "sliders", holds: /^\/variants\b/ },
  { name: "crossing", href: "/crossing", iconName: "arrow", holds: /^\/crossing\b/ },
  { name: "flags", href: "/flags", iconName: "flag", holds: /^\/flags\b/ },
  { name: "quests", href: "/quests", iconName: "flame", holds: /^\/(quests|season)\b/ },
  { name: "friends", href: "/friends", iconName: "team", holds: /^\/friends\b/ },
  { name: "watch", href: "/watch", iconName: "eye", holds: /^\/watch\b/ },
  { name: "leaderboards", href: "/leaderboards", iconName: "trophy", holds: /^\/leaderboards\b/ },
  { name: "learn", href: "/learn", iconName: "hint", holds: /^\/learn\b/ },
  { name: "import", href: "/import", iconName: "upload", holds: /^\/import\b/ },
];

export function navigation() {
  const links = SECTIONS.map(({ name, href, iconName }) =>
    el("a", { href }, icon(iconName), common.sections[name]),
  );

  function markCurrent() {
    SECTIONS.forEach(({ holds }, index) => {
      links[index].ariaCurrent = holds.test(location.pathname) ? "page" : null;
    });
  }

  onNavigate(markCurrent);
  markCurrent();
  return el("nav", { class: "site-nav", "aria-label": common.navigation }, ...links);
}
