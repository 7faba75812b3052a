/** The form that makes a race, and the dialog that makes another like one. */

import { boardChoice } from "../../game/board-choice/board-choice.js";
import { api } from "../../net/api.js";
import { ensurePlayer } from "../../net/identity.js";
import { navigate } from "../../shell/router.js";
import { el } from "../../ui/dom.js";
import { form, openForm } from "../../ui/form.js";
import { deadlineField, nameField, saveName } from "./fields.js";
import { making as text } from "./text.js";

/** @import { PlayerName, SealedProposal, SealedSummary, VariantCard } from "../../net/schema.js" */

/**
 * @param {PlayerName | null} player
 * @param {VariantCard[]} variants
 * @param {{ id: string, name: string }[]} clubs The player's.
 * @param {string | null} chosenClub
 */
export function raceForm(player, variants, clubs, chosenClub) {
  const board = boardChoice(variants);
  const deadline = deadlineField();
  const options = clubs.map(({ id, name }) =>
    el("option", { value: id, selected: id === chosenClub }, text.members({ name })),
  );
  const anyone = el("option", { value: "" }, text.byLink);
  const club = el("select", { class: "input" }, anyone, ...options);
  const audience = el("label", { class: "field" }, el("span", {}, text.audience), club);

  /** @param {import("../../ui/form.js").Values} values */
  async function submit(values) {
    // A custom size is taken up when its field is left.
    /** @type {HTMLElement} */ (element.lastElementChild).focus();
    await saveName(values);
    await make({ settings: board.read(), club: club.value, ...deadline.read() }, element);
  }

  const fields = [...board.elements, deadline.element, clubs.length > 0 && audience];
  const element = form({ verb: text.submit, fields: [...fields, nameField(player)], submit });
  return element;
}

/** @param {SealedSummary} race */
export function offerAnother({ settings, club }) {
  const { width, height, mines, no_guess, on_mine, variant, strict, grade } = settings;
  const rules = { width, height, mines, no_guess, on_mine, variant, strict, grade };
  const deadline = deadlineField();
  openForm(text.another, text.anotherDetail, {
    verb: text.submit,
    fields: [deadline.element],
    submit: () => make({ settings: rules, club: club?.id, ...deadline.read() }, deadline.element),
  });
}

/**
 * @param {SealedProposal} body
 * @param {HTMLElement} origin Once it has left the page, the player has moved on.
 */
async function make(body, origin) {
  await ensurePlayer();
  const { id } = await api("POST /sealed", { body });
  if (origin.isConnected) {
    navigate(`/s/${id}`);
  }
}
