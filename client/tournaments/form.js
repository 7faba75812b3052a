/** The form that creates a tournament. */

import { ApiError, api } from "../net/api.js";
import { card } from "../rankings/parts.js";
import { redirect } from "../router.js";
import { creation as text, tournaments } from "../text/tournaments.js";
import { el, setChildren, setText } from "../ui/dom.js";
import { choiceField, inlineField, numberInput, switchField } from "../ui/fields.js";
import { boardChoice } from "./board-choice.js";

/** @import { Format } from "./answers.js" */

const MOST_PLAYERS = { arena: 1000, knockout: 256, rounds: 50 };
const FIVE_MINUTES_MS = 5 * 60_000;

/** @param {import("../variants/catalogue.js").Variant[]} variants */
export function creationForm(variants) {
  const naming = { required: true, maxlength: 60, placeholder: text.example };
  const title = el("input", { class: "input", ...naming });
  const start = el("input", { class: "input", type: "datetime-local", required: true });
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
  const format = formatChoice();
  const board = boardChoice(variants);
  let isPublic = true;
  const listing = switchField(text.public, (value) => {
    isPublic = value;
  });
  const problem = el("p", { class: "problem", role: "alert" });
  const submit = el("button", { class: "button primary large" }, text.submit);

  /** @param {SubmitEvent} event */
  async function create(event) {
    event.preventDefault();
    // A custom size is taken up when its field is left.
    submit.focus();
    submit.disabled = true;
    try {
      const made = await api("/tournaments", "POST", {
        title: title.value,
        public: isPublic,
        starts_at: new Date(start.value).toISOString(),
        settings: board.read(),
        ...format.read(),
      });
      if (submit.isConnected) {
        redirect(`/t/${made.tournament.id}`);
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

  start.value = localTime((Math.ceil(Date.now() / FIVE_MINUTES_MS) + 1) * FIVE_MINUTES_MS);
  start.max = "9999-12-31T23:59";
  listing.show(isPublic);
  const zoneHint = el("small", {}, text.zone(zone));
  const event = card(
    text.event,
    el("label", { class: "field" }, el("span", {}, text.name), title),
    ...format.elements,
    el("label", { class: "field" }, el("span", {}, text.start), start, zoneHint),
    listing.element,
  );
  const games = el("div", { class: "stack" }, card(text.games, ...board.elements), submit, problem);
  return el("form", { class: "tournament-form", onsubmit: create }, event, games);
}

/** The format, with the settings that only it has. */
function formatChoice() {
  /** @type {{ format: Format, best_of: number, elimination: boolean }} */
  const chosen = { format: "arena", best_of: 1, elimination: false };
  const formats = choiceField(text.format, (format) => {
    choose({ format: /** @type {Format} */ (format) });
  });
  const bestOf = choiceField(text.bestOf, (count) => choose({ best_of: Number(count) }));
  const elimination = switchField(text.elimination, (value) => choose({ elimination: value }));
  const minutes = Object.assign(numberInput({ min: 1, max: 360 }), { value: "30" });
  const rounds = Object.assign(numberInput({ min: 1, max: 49 }), { value: "5" });
  const maxPlayers = numberInput({ min: 2, max: 2 });
  const ownFields = {
    arena: [inlineField(text.minutes, minutes)],
    knockout: [bestOf.element],
    rounds: [inlineField(text.rounds, rounds), elimination.element],
  };
  const rules = el("small");
  const own = el("div", { class: "settings-form" });
  formats.element.append(rules);

  /** @param {Partial<typeof chosen>} change */
  function choose(change) {
    const { format } = Object.assign(chosen, change);
    const dropsSlowest = format === "rounds" && chosen.elimination;
    const most = MOST_PLAYERS[format];
    formats.show(format);
    bestOf.show(String(chosen.best_of));
    setText(rules, tournaments.rules[dropsSlowest ? "elimination" : format]);
    setChildren(own, ...ownFields[format]);
    const isOwnChoice = maxPlayers.valueAsNumber < Math.min(most, Number(maxPlayers.max));
    maxPlayers.valueAsNumber = isOwnChoice ? maxPlayers.valueAsNumber : most;
    maxPlayers.max = String(most);
  }

  choose({});
  return {
    elements: [formats.element, own, inlineField(text.maxPlayers, maxPlayers)],
    read() {
      const lengths = {
        arena: { minutes: minutes.valueAsNumber },
        knockout: { best_of: chosen.best_of },
        rounds: { rounds: rounds.valueAsNumber, elimination: chosen.elimination },
      };
      const { format } = chosen;
      return { format, max_players: maxPlayers.valueAsNumber, ...lengths[format] };
    },
  };
}

/**
 * As a datetime-local field takes it.
 * @param {number} time
 */
function localTime(time) {
  const offsetMs = new Date(time).getTimezoneOffset() * 60_000;
  return new Date(time - offsetMs).toISOString().slice(0, "YYYY-MM-DDTHH:MM".length);
}
