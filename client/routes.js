/** Every page. The first match wins; a page's code and styles load when it is first shown. */

const ROOM_STYLES = ["arena", "stage", "players", "lobby", "report"];
const DAILY_STYLES = ["tables", "set-board", "daily-calendar", "daily-standing", "daily"];

/** @type {import("./router.js").Route[]} */
export const ROUTES = [
  {
    path: /^\/$/,
    load: () => import("./pages/home.js"),
    styles: ["arena", "stage", "home", "today-card", "report"],
  },
  {
    path: /^\/(?:new\/(?<mode>[a-z-]+)|r\/(?<code>[^/]+))\/?$/,
    load: () => import("./pages/room.js"),
    styles: [...ROOM_STYLES, "duels"],
  },
  {
    path: /^\/g\/(?<id>[^/]+)\/?$/,
    load: () => import("./pages/game.js"),
    styles: ["arena", "stage", "report"],
  },
  {
    path: /^\/g\/(?<id>[^/]+)\/replay\/?$/,
    load: () => import("./pages/replay.js"),
    styles: ["arena", "stage", "players", "report", "replay", "review"],
  },
  {
    path: /^\/quick(?:\/(?<level>[^/]+))?\/?$/,
    load: () => import("./pages/quick-match.js"),
    styles: [...ROOM_STYLES, "duels", "quick-match"],
  },
  {
    path: /^\/daily(?:\/(?<date>[^/]+)(?:\/(?<challenge>[^/]+))?)?\/?$/,
    load: () => import("./pages/daily.js"),
    styles: DAILY_STYLES,
  },
  {
    path: /^\/daily\/(?<date>[^/]+)\/(?<challenge>[^/]+)\/play\/?$/,
    load: () => import("./pages/daily-play.js"),
    styles: [...ROOM_STYLES, ...DAILY_STYLES],
  },
  {
    path: /^\/c\/(?<id>[^/]+)\/?$/,
    load: () => import("./pages/challenge.js"),
    styles: [...ROOM_STYLES, "tables", "set-board", "challenge"],
  },
  {
    path: /^\/leaderboards\/?$/,
    load: () => import("./pages/leaderboards.js"),
    styles: ["tables", "rankings"],
  },
  {
    path: /^\/p\/(?<id>[^/]+)\/?$/,
    load: () => import("./pages/profile.js"),
    styles: ["tables", "rankings", "quests"],
  },
  {
    path: /^\/(?<view>account|login|register|recover)\/?$/,
    load: () => import("./pages/account.js"),
    styles: ["account"],
  },
  {
    path: /^\/learn(?:\/(?<id>[^/]+))?\/?$/,
    load: () => import("./pages/learn.js"),
    styles: ["arena", "stage", "learn"],
  },
  {
    path: /^\/practice\/(?<id>[^/]+)\/?$/,
    load: () => import("./pages/practice.js"),
    styles: [...ROOM_STYLES, "set-board"],
  },
  {
    path: /^\/import\/?$/,
    load: () => import("./pages/import.js"),
    styles: ["tables", "files"],
  },
  {
    path: /^\/variants(?:\/(?<code>[^/]+)(?:\/(?<side>[^/]+))?)?\/?$/,
    load: () => import("./pages/variants.js"),
    styles: [...ROOM_STYLES, "variants", "gallery"],
  },
  {
    path: /^\/crossing\/?$/,
    load: () => import("./pages/crossing.js"),
    styles: [...ROOM_STYLES, "crossing"],
  },
  {
    path: /^\/flags\/?$/,
    load: () => import("./pages/flags.js"),
    styles: [...ROOM_STYLES, "flags"],
  },
  {
    path: /^\/tournaments(?:\/(?<view>new))?\/?$/,
    load: () => import("./pages/tournaments.js"),
    styles: ["tournaments"],
  },
  {
    path: /^\/t\/(?<id>[^/]+)(?:\/(?<view>[^/]+))?\/?$/,
    load: () => import("./pages/tournament.js"),
    styles: ["tables", "tournaments", "tournament", "bracket"],
  },
  {
    path: /^\/quests\/?$/,
    load: () => import("./pages/quests.js"),
    styles: ["quests"],
  },
  {
    path: /^\/season(?:\/(?<month>[^/]+))?\/?$/,
    load: () => import("./pages/season.js"),
    styles: ["tables", "rankings", "quests"],
  },
  {
    path: /^\/friends\/?$/,
    load: () => import("./pages/friends.js"),
    styles: ["people"],
  },
  {
    path: /^\/watch\/?$/,
    load: () => import("./pages/watch.js"),
    styles: ["people"],
  },
  {
    path: /^\/mod(?:\/(?<view>[^/]+))?\/?$/,
    load: () => import("./pages/moderation.js"),
    styles: ["tables", "moderation"],
  },
  { path: /^/, load: () => import("./pages/not-found.js"), styles: [] },
];
