/** A league's rules in words, and the form with which an admin changes them. */

import { api } from "../../net/api.js";
import { el } from "../../ui/dom.js";
import { inlineField, numberInput, switchField } from "../../ui/fields.js";
import { openForm } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";
import { dailyBoardName } from "../dailies/wording.js";
import { leagueRules as text } from "./text.js";

/** @typedef {Required<import("../../net/schema.js").LeagueRules>} Rules */

const BOARDS = ["beginner", "intermediate", "expert", "variant"];
const MOST_DROPPED = 10;

/** @param {Rules} rules */
export function rulesList({ boards, weekends, dropped_days: dropped, handicap }) {
  const sentences = [
    text.scoring,
    text.boards({ count: boards.length, boards: boards.map(dailyBoardName) }),
    weekends ? text.everyDay : text.weekdays,
    dropped > 0 && text.dropped({ count: dropped }),
    handicap ? text.handicap : text.noHandicap,
  ];
  return el(
    "ul",
    { class: "league-rules" },
    ...sentences.map((each) => each && el("li", {}, each)),
  );
}

/**
 * @param {string} id The club's.
 * @param {Rules} rules
 * @param {() => void} onSaved
 */
export function editRules(id, rules, onSaved) {
  const boards = new Set(rules.boards);
  let { weekends, handicap } = rules;
  const boardSwitches = BOARDS.map((board) =>
    switchOf({ label: dailyBoardName(board) }, boards.has(board), (isOn) =>
      isOn ? boards.add(board) : boards.delete(board),
    ),
  );
  const dropped = numberInput({ min: 0, max: MOST_DROPPED });
  dropped.valueAsNumber = rules.dropped_days;
  const legend = el("legend", {}, text.form.boards);
  const fields = [
    el("fieldset", { class: "field league-boards" }, legend, ...boardSwitches),
    switchOf(text.form.weekends, weekends, (isOn) => {
      weekends = isOn;
    }),
    inlineField(text.form.dropped, dropped),
    switchOf(text.form.handicap, handicap, (isOn) => {
      handicap = isOn;
    }),
  ];

  async function submit() {
    const body = { boards: [...boards], weekends, dropped_days: dropped.valueAsNumber, handicap };
    await api("PATCH /clubs/{id}/league", { id, body });
    toast(text.saved);
    onSaved();
  }

  openForm(text.form.title, text.form.detail, { verb: text.form.save, fields, submit });
}

/**
 * @param {{ label: string, hint?: string }} words
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} onChange
 */
function switchOf(words, isOn, onChange) {
  const field = switchField(words, onChange);
  field.show(isOn);
  return field.element;
}
