/** The buttons for another player: on their profile, and in the menu of a chat line or a friend. */

import { entryFor } from "../../common/messages.js";
import { common } from "../../common/text.js";
import { api } from "../../net/api.js";
import { currentPlayer } from "../../net/identity.js";
import { navigate } from "../../shell/router.js";
import { openDialog } from "../../ui/dialog.js";
import { button, el } from "../../ui/dom.js";
import { icon, iconButton } from "../../ui/icons.js";
import { loadStylesheet } from "../../ui/stylesheets.js";
import { toast } from "../../ui/toast.js";
import { challengeDialog } from "./challenge-dialog.js";
import { befriend, ignore, part, tellRefusal } from "./relations.js";
import { friends as text } from "./text.js";

/** @import { ChatLine, PlayerName, Relation } from "../../net/schema.js" */

const { verbs, hints } = text;

/** @param {PlayerName} player */
export function profileActions(player) {
  const element = el("div", { class: "actions profile-actions" });

  /** @param {Relation | null} relation */
  function show(relation) {
    if (!relation) {
      return;
    }
    const hadFocus = element.contains(document.activeElement);
    const more = iconButton("more", text.options({ name: player.name }), () =>
      openPlayerMenu(player, null, show),
    );
    const lead = leadingButton(relation, show);
    element.replaceChildren(lead, more);
    if (hadFocus) {
      lead.focus();
    }
  }

  relationTo(player).then(show, () => {});
  return element;
}

/**
 * @param {PlayerName} player
 * @param {ChatLine | null} line
 * @param {(relation: Relation) => void} [onChange]
 */
export async function openPlayerMenu(player, line, onChange) {
  const relation = await relationTo(player).catch(tellRefusal);
  if (!relation) {
    return;
  }
  const { id } = player;
  const { friendship, ignoring } = relation;

  /**
   * @param {string} verb
   * @param {() => Promise<Relation | null> | void} act
   * @param {string} [hint]
   */
  function item(verb, act, hint) {
    return button([verb, hint && el("small", { class: "muted" }, hint)], async () => {
      dialog.close();
      const changed = await act();
      if (changed) {
        toast(outcome(relation ?? changed, changed));
        onChange?.(changed);
      }
    });
  }

  const isBlocked = ignoring === "blocked";
  const items = [
    friendship === "friends" && item(verbs.challenge, () => challengeDialog(player)),
    friendship === "friends" && item(verbs.follow, () => navigate(`/tv/player/${id}`)),
    friendship === "friends" && item(verbs.remove, () => part(id)),
    friendship === "none" && !isBlocked && item(verbs.add, () => befriend(id)),
    friendship === "asking" && item(verbs.acceptRequest, () => befriend(id)),
    friendship === "asked" && item(verbs.withdrawRequest, () => part(id)),
    ignoring === "none" && item(verbs.mute, () => ignore(id, "muted"), hints.mute),
    ignoring === "muted" && item(verbs.unmute, () => ignore(id, "none")),
    isBlocked
      ? item(verbs.unblock, () => ignore(id, "none"))
      : item(verbs.block, () => ignore(id, "blocked"), hints.block),
    item(line ? verbs.reportLine : verbs.report, () => report(player, line)),
  ];
  const dialog = openDialog(player.name, el("div", { class: "player-menu" }, ...items));
}

/**
 * @param {Relation} relation
 * @param {(relation: Relation | null) => void} show
 */
function leadingButton({ player, friendship, ignoring }, show) {
  if (ignoring === "blocked") {
    return button(verbs.unblock, () => ignore(player.id, "none").then(show));
  }
  if (friendship === "friends") {
    return button([icon("duel"), verbs.challenge], () => challengeDialog(player), "primary");
  }
  if (friendship === "asked") {
    return button(verbs.withdrawRequest, () => part(player.id).then(show));
  }
  const verb = friendship === "asking" ? verbs.acceptRequest : verbs.add;
  return button([icon("plus"), verb], () => befriend(player.id).then(show), "primary");
}

/**
 * @param {Relation} before
 * @param {Relation} after
 */
function outcome(before, { player, friendship, ignoring }) {
  const said =
    ignoring === before.ignoring
      ? entryFor(text.friendships, friendship)
      : entryFor(text.ignorings, ignoring);
  return said({ name: player.name });
}

/**
 * A stranger is not made a guest just for looking.
 * @param {PlayerName} player
 * @returns {Promise<Relation>}
 */
async function relationTo(player) {
  const [you] = await Promise.all([
    currentPlayer(),
    loadStylesheet("features/friends/friends.css").catch(() => null),
  ]);
  return you
    ? api("GET /friends/{id}", { id: player.id })
    : { player, friendship: "none", ignoring: "none" };
}

/**
 * @param {PlayerName} player
 * @param {ChatLine | null} line
 */
function report(player, line) {
  import("../moderation/report-dialog.js").then(
    ({ reportDialog }) => reportDialog({ player, line: line ?? undefined }),
    () => toast(common.unreachable),
  );
}
