/** The part of the form that chooses a tournament's format, and the settings that only it has. */

import { el, setChildren, setText } from "../../ui/dom.js";
import { choiceField, inlineField, numberInput, switchField } from "../../ui/fields.js";
import { formatEmblem } from "./summary.js";
import { creation as text, tournaments } from "./text.js";

/** @typedef {import("../../net/schema.js").TournamentSummary["format"]} Format */

/** @type {Format[]} */
const FORMATS = ["arena", "knockout", "rounds"];
const MOST_PLAYERS = { arena: 1000, knockout: 256, rounds: 50 };

/** @param {import("../../net/schema.js").TournamentSummary} [first] What to begin with. */
export function formatChoice(first) {
  /** @type {{ format: Format, best_of: number, elimination: boolean }} */
  const chosen = {
    format: first?.format ?? FORMATS[0],
    best_of: first?.best_of ?? 1,
    elimination: first?.elimination ?? false,
  };
  const cards = FORMATS.map((format) =>
    formatCard(format, format === chosen.format, () => choose({ format })),
  );
  const bestOf = choiceField(text.bestOf, (count) => choose({ best_of: Number(count) }));
  const elimination = switchField(text.elimination, (value) => choose({ elimination: value }));
  const minutes = numberInput({ min: 1, max: 360 });
  const rounds = numberInput({ min: 1, max: 49 });
  const maxPlayers = numberInput({ min: 2, max: 2 });
  const ownFields = {
    arena: [inlineField(text.minutes, minutes)],
    knockout: [bestOf.element],
    rounds: [inlineField(text.rounds, rounds), elimination.element],
  };
  const rules = el("p", { class: "muted small" });
  const own = el("div", { class: "settings-form" });

  /** @param {Partial<typeof chosen>} change */
  function choose(change) {
    const { format } = Object.assign(chosen, change);
    const dropsSlowest = format === "rounds" && chosen.elimination;
    const most = MOST_PLAYERS[format];
    bestOf.show(String(chosen.best_of));
    setText(rules, tournaments.rules[dropsSlowest ? "elimination" : format]);
    setChildren(own, ...ownFields[format]);
    const isOwnChoice = maxPlayers.valueAsNumber < Math.min(most, Number(maxPlayers.max));
    maxPlayers.valueAsNumber = isOwnChoice ? maxPlayers.valueAsNumber : most;
    maxPlayers.max = String(most);
  }

  minutes.valueAsNumber = first?.minutes ?? 30;
  rounds.valueAsNumber = first?.rounds ?? 5;
  elimination.show(chosen.elimination);
  choose({});
  maxPlayers.valueAsNumber = first?.max_players ?? maxPlayers.valueAsNumber;
  return {
    cards: el("fieldset", { class: "field format-cards", "aria-label": text.format }, ...cards),
    rules,
    fields: [own, inlineField(text.maxPlayers, maxPlayers)],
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
 * @param {Format} format
 * @param {boolean} isChosen
 * @param {() => void} onchange
 */
function formatCard(format, isChosen, onchange) {
  const radio = el("input", { type: "radio", name: "format", onchange });
  const name = el("strong", {}, tournaments.formats[format]);
  const words = el("span", {}, name, el("small", {}, text.pitches[format]));
  radio.checked = isChosen;
  return el("label", { class: "card" }, formatEmblem({ format }), words, radio);
}
