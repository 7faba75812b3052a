/** The form that creates a tournament, or changes a club's recurring one. */

import { boardChoice } from "../../game/board-choice/board-choice.js";
import { ApiError, api } from "../../net/api.js";
import { keepInAddress, redirect } from "../../shell/router.js";
import { card } from "../../ui/data-table.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { choiceField, switchField } from "../../ui/fields.js";
import { formatMoment } from "../../ui/format.js";
import { playerName } from "../../ui/player.js";
import { isAdmin } from "../clubs/facts.js";
import { formatChoice } from "./format-choice.js";
import { singleStart, weeklyStart } from "./start-choice.js";
import { describe, formatEmblem } from "./summary.js";
import { creation as text } from "./text.js";
import { clubStart, describeSchedule } from "./times.js";

/**
 * @import { ClubView, ScheduleView, VariantCard } from "../../net/schema.js"
 * @typedef {object} Choices
 * @property {VariantCard[]} variants
 * @property {string} now By the server's clock, which decides. This device's may be wrong.
 * @property {ClubView[]} clubs The organiser's own.
 * @property {ClubView} [club] The one that is chosen to begin with.
 * @property {boolean} repeats
 * @property {ScheduleView} [schedule] The one that is being changed.
 */

/** @param {Choices} choices */
export function creationForm({ variants, now, clubs, club, repeats, schedule }) {
  const aheadMs = Date.parse(now) - Date.now();
  const naming = { required: true, maxlength: 60, placeholder: text.example };
  const title = el("input", { class: "input", ...naming, value: schedule?.next.title ?? "" });
  const format = formatChoice(schedule?.next);
  const board = boardChoice(variants, schedule?.next.settings);
  const once = singleStart(aheadMs);
  const weekly = weeklyStart(aheadMs, schedule);
  const audience = audienceField(clubs, club, (chosen) => {
    club = chosen;
    keepInAddress("club", club?.id ?? null);
  });
  const repeat = choiceField(text.repeat, (value) => {
    repeats = value === "weekly";
    keepInAddress("repeat", repeats ? value : null);
  });
  let isPublic = true;
  const listing = switchField(text.public, (value) => {
    isPublic = value;
  });
  const timing = el("div", { class: "settings-form" });
  const problem = el("p", { class: "problem", role: "alert" });
  const submit = el(
    "button",
    { class: "button primary large" },
    schedule ? text.save : text.submit,
  );
  const preview = el("div", { class: "tournament-preview" });

  /** The club, if it is to be a weekly one. */
  const recursIn = () => (schedule || (repeats && club && isAdmin(club)) ? club : undefined);

  function draw() {
    const zone = recursIn()?.zone;
    if (zone) {
      weekly.showZone(zone);
    }
    setChildren(
      timing,
      club && isAdmin(club) && !schedule && repeat.element,
      ...(zone ? weekly.elements : [once.element]),
      !club && listing.element,
    );
    showPreview();
  }

  function showPreview() {
    const planned = { ...format.read(), settings: board.settings() };
    // A number is being retyped.
    if (Object.values(planned).some(Number.isNaN)) {
      return;
    }
    const lines = [describe(planned), ...describeStart()].filter(Boolean);
    const details = lines.map((line) => el("p", { class: "small" }, line));
    const name = el("p", {}, playerName(title.value.trim() || text.example));
    setChildren(preview, formatEmblem(planned), el("div", {}, name, ...details));
  }

  function describeStart() {
    const [zone, times, starts_at] = [recursIn()?.zone, weekly.read(), once.read()];
    if (zone) {
      return times.time && times.weekdays.length ? [describeSchedule(times, zone)] : [];
    }
    return starts_at ? [formatMoment(starts_at), clubStart({ starts_at, club })] : [];
  }

  /** Gives the address to go on to. */
  async function send() {
    const rules = { title: title.value, settings: board.read(), ...format.read() };
    const { id, zone } = recursIn() ?? {};
    if (id) {
      // With the zone that was shown, in case the club's has changed since.
      const body = { ...rules, ...weekly.read(), zone };
      await (schedule
        ? api("PUT /clubs/{id}/schedules/{schedule}", { id, schedule: schedule.id, body })
        : api("POST /clubs/{id}/schedules", { id, body }));
      return `/clubs/${id}/events`;
    }
    once.suggest();
    const body = { ...rules, public: isPublic, club: club?.id, starts_at: once.read() };
    return `/t/${(await api("POST /tournaments", { body })).tournament.id}`;
  }

  /** @param {SubmitEvent} event */
  async function create(event) {
    event.preventDefault();
    // A custom size is taken up when its field is left.
    submit.focus();
    submit.disabled = true;
    try {
      const address = await send();
      if (submit.isConnected) {
        redirect(address);
      }
    } catch (error) {
      if (!(error instanceof ApiError)) {
        throw error;
      }
      setText(problem, error.message);
    } finally {
      submit.disabled = false;
    }
  }

  listing.show(isPublic);
  repeat.show(repeats ? "weekly" : "once");
  const event = card(
    text.event,
    el("label", { class: "field" }, el("span", {}, text.name), title),
    clubs.length > 0 && !schedule && audience,
    ...format.fields,
    timing,
  );
  const games = card(text.games, ...board.elements);
  const note = schedule && el("p", { class: "muted small" }, text.keepsPlayers);
  const summary = card(text.preview, preview, format.rules, note, el("div", {}, submit, problem));
  const handlers = { onsubmit: create, oninput: showPreview, onchange: draw };
  draw();
  return el("form", { class: "tournament-form", ...handlers }, format.cards, event, games, summary);
}

/**
 * @param {ClubView[]} clubs
 * @param {ClubView | undefined} first
 * @param {(club: ClubView | undefined) => void} onChange
 */
function audienceField(clubs, first, onChange) {
  const { label, anyone, members } = text.audience;
  const select = el(
    "select",
    { class: "input" },
    el("option", { value: "" }, anyone),
    ...clubs.map(({ id, name }) => el("option", { value: id }, members({ club: name }))),
  );
  select.value = first?.id ?? "";
  select.addEventListener("change", () => onChange(clubs.find(({ id }) => id === select.value)));
  return el("label", { class: "field" }, el("span", {}, label), select);
}
