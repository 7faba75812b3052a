/** The rules and links beside the standings, and the organiser's controls. */

import { common } from "../../common/text.js";
import { describeRules } from "../../game/settings/summary.js";
import { api } from "../../net/api.js";
import { fetchServerInfo } from "../../net/server-info.js";
import { copyLink } from "../../ui/copy.js";
import { card } from "../../ui/data-table.js";
import { confirmFirst } from "../../ui/dialog.js";
import { button, el, linkButton, setText } from "../../ui/dom.js";
import { formatMoment } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { playerLink } from "../../ui/player.js";
import { toast } from "../../ui/toast.js";
import { isLive, scheduleAddress } from "./summary.js";
import { organiser, tournaments as text } from "./text.js";
import { clubStart } from "./times.js";

/** @import { TournamentPage, TournamentSummary } from "../../net/schema.js" */

/** @param {TournamentSummary} tournament */
export function aboutCard(tournament) {
  const { id, format, elimination, settings } = tournament;
  const { facts } = text;
  const kind = elimination ? "elimination" : format;
  const start = el("time");
  const inClubZone = el("small", { class: "muted" });
  const players = el("span");
  /** @type {[string, Node | string | null][]} */
  const rows = [
    [facts.start, el("span", {}, start, inClubZone)],
    [facts.players, players],
    [facts.board, describeRules(settings).join(" · ")],
    [facts.organiser, tournament.organiser && playerLink(tournament.organiser)],
  ];
  const terms = rows.flatMap(([term, value]) =>
    value ? [el("dt", {}, term), el("dd", {}, value)] : [],
  );
  const reach = fetchServerInfo();
  const copy = async () => copyLink(`${(await reach).invite_base}/t/${id}`);
  const csv = linkButton([icon("download"), text.csv], `/api/v1/tournaments/${id}/results.csv`);
  csv.download = `tournament-${id}.csv`;
  const watch = linkButton([icon("eye"), text.broadcast], `/tv/t/${id}`);
  return {
    element: card(
      text.about,
      el("p", {}, text.rules[kind]),
      el("dl", { class: "tournament-facts" }, ...terms),
      el("p", { class: "muted small" }, `${text.tieBreaks[kind]} ${text.noShows}`),
      el(
        "div",
        { class: "tournament-links" },
        watch,
        button([icon("copy"), text.copyLink], copy),
        linkButton([icon("fit"), text.projector], `/t/${id}/projector`),
        csv,
      ),
    ),
    /** @param {TournamentPage} page */
    show({ tournament: latest }) {
      start.dateTime = latest.starts_at;
      setText(start, formatMoment(latest.starts_at));
      setText(inClubZone, clubStart(latest));
      setText(players, text.places({ taken: latest.players, all: latest.max_players }));
      watch.hidden = latest.state === "cancelled" || latest.state === "unplayed";
      csv.hidden = latest.state === "scheduled" || !latest.players;
    },
  };
}

/**
 * @param {TournamentSummary} tournament
 * @param {(action: import("./summary.js").Action) => void} ask
 */
export function organiserCard({ club, schedule }, ask) {
  const start = button([icon("play"), organiser.start], () => ask("start"));
  const words = schedule ? organiser.confirmCancelOne : organiser.confirmCancel;
  const confirmCancel = () => confirmFirst(words, () => ask("cancel"));
  const cancel = button(schedule ? organiser.cancelOne : organiser.cancel, confirmCancel);
  const change =
    club && schedule && linkButton(organiser.changeSchedule, scheduleAddress(club.id, schedule));
  const element = card(organiser.title, el("div", { class: "actions" }, start, change, cancel));
  element.classList.add("tournament-controls");
  return {
    element,
    /** @param {TournamentPage} page */
    show({ tournament }) {
      element.hidden = !isLive(tournament);
      start.hidden = tournament.state !== "scheduled";
    },
  };
}

/**
 * @param {string} id
 * @param {() => void} onDone
 */
export function moderatorCard(id, onDone) {
  async function askForReason() {
    const [{ formDialog, proseField }, { moderation }] = await Promise.all([
      import("../moderation/form-dialog.js"),
      import("../moderation/text.js"),
    ]);
    const { title, detail, verb } = organiser.confirmCancel;
    const fields = [
      el("p", { class: "muted" }, detail),
      proseField(moderation.reasonLogged, { name: "reason", required: true }),
    ];
    const submit = (/** @type {import("../../ui/form.js").Values} */ { reason }) =>
      api("POST /moderation/tournaments/{id}/cancel", { id, body: { reason } }).then(onDone);
    formDialog(title, { verb, fields, submit });
  }

  const cancel = button(organiser.cancel, () =>
    askForReason().catch(() => toast(common.unreachable)),
  );
  const element = card(organiser.moderator, el("div", { class: "actions" }, cancel));
  return {
    element,
    /** @param {TournamentPage} page */
    show({ tournament }) {
      element.hidden = !isLive(tournament);
    },
  };
}
