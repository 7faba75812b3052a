/** Every page. The first match wins; a page's code and styles load when it is first shown. */

const ROOM_STYLES = ["arena", "stage", "players", "lobby", "report"];

/** @type {import("./router.js").Route[]} */
export const ROUTES = [
  {
    path: /^\/$/,
    load: () => import("./pages/home.js"),
    styles: ["arena", "stage", "home", "report"],
  },
  {
    path: /^\/(?:new\/(?<mode>race|shared)|r\/(?<code>[^/]+))\/?$/,
    load: () => import("./pages/room.js"),
    styles: ROOM_STYLES,
  },
  {
    path: /^\/g\/(?<id>[^/]+)\/?$/,
    load: () => import("./pages/game.js"),
    styles: ["arena", "stage", "report"],
  },
  { path: /^/, load: () => import("./pages/not-found.js"), styles: [] },
];
