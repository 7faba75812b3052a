/** Direct challenges and friend requests, on whatever page is open. They never take the focus. */

import { api } from "../net/api.js";
import { loadStylesheet, onNavigate } from "../router.js";
import { describeBoard, describeMode } from "../settings/summary.js";
import { common } from "../text/common.js";
import { friends, challenges as text } from "../text/friends.js";
import { button, el, linkButton } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { playerName } from "../ui/player.js";
import { toast } from "../ui/toast.js";
import { liveList, row } from "./rows.js";

/**
 * @import { Player } from "../net/protocol.js"
 * @import { Challenge, Overview } from "./answers.js"
 */

const MOST_SHOWN = 3;
/** Nothing announces that a challenger has left their room, or that a challenge has run out. */
const RECHECK_MS = 5000;

const received = liveList(receivedRow, "alerts");
const sent = liveList(sentRow, "alerts");
const asking = liveList(requestRow, "alerts");
const lists = [received.element, sent.element, asking.element];
const region = el("aside", { class: "people-alerts", "aria-label": text.region }, ...lists);
region.ariaLive = "polite";
/** @type {Set<string>} Rooms and players whose alert has been closed or followed. */
const putAside = new Set();
/** @type {Overview | undefined} */
let latest;
/** @type {number | undefined} */
let recheck;

onNavigate(draw);

/** @param {Player[]} askers */
export function putRequestsAside(askers) {
  for (const { id } of askers) {
    putAside.add(id);
  }
  draw();
}

/**
 * @param {Overview} overview
 * @param {() => void} refresh
 */
export async function showAlerts(overview, refresh) {
  latest = overview;
  clearTimeout(recheck);
  const open = [...overview.challenges, ...overview.challenged.filter((one) => !one.declined)];
  if (open.length > 0) {
    recheck = setTimeout(refresh, RECHECK_MS);
  }
  await loadStylesheet("people")?.catch(() => null);
  if (!region.isConnected) {
    document.body.append(region);
  }
  draw();
}

function draw() {
  const isHere = (/** @type {Challenge} */ { room }) => location.pathname === `/r/${room}`;
  const { challenges = [], challenged = [], asking: askers = [] } = latest ?? {};
  received.show(challenges.filter((one) => !isHere(one)).slice(0, MOST_SHOWN));
  sent.show(challenged.filter((one) => isHere(one) && one.declined && !putAside.has(one.room)));
  const fresh = location.pathname === "/friends" ? [] : askers;
  asking.show(fresh.filter(({ id }) => !putAside.has(id)).slice(0, 1));
}

/** @param {Challenge} challenge */
function receivedRow({ player, room, settings }) {
  const decline = () =>
    api(`/friends/${player.id}/challenge`, "DELETE").catch(({ message }) => toast(message));
  return row(
    el("span", { class: "emblem" }, icon("duel")),
    [playerName(player.name), text.from],
    `${describeMode(settings)} · ${describeBoard(settings)}`,
    button(friends.verbs.decline, decline),
    linkButton(friends.verbs.accept, `/r/${room}`, "primary"),
  );
}

/** @param {Challenge} challenge */
function sentRow({ player, room }) {
  const mark = el("span", { class: "emblem" }, icon("duel"));
  return row(mark, [playerName(player.name), text.declined], text.roomStays, closer(room));
}

/** @param {Player} player */
function requestRow({ id, name }) {
  const accept = () =>
    api(`/friends/${id}`, "PUT").then(
      () => toast(friends.friendships.friends(name)),
      ({ message }) => toast(message),
    );
  const mark = el("span", { class: "emblem" }, icon("team"));
  const yes = button(friends.verbs.accept, accept, "primary");
  return row(mark, [playerName(name)], friends.wantsToBeFriends, yes, closer(id));
}

/** @param {string} key */
function closer(key) {
  return iconButton("close", common.close, () => {
    putAside.add(key);
    draw();
  });
}
