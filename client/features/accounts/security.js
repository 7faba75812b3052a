/** An account's password and recovery codes. */

import { api } from "../../net/api.js";
import { openDialog } from "../../ui/dialog.js";
import { button, el } from "../../ui/dom.js";
import { hiddenUsername, openForm, passwordField } from "../../ui/form.js";
import { chip } from "../../ui/player.js";
import { toast } from "../../ui/toast.js";
import { askForCodes, codeSheet, codesToSave } from "./recovery-codes.js";
import { section } from "./section.js";
import { account } from "./text.js";

/**
 * @import { Values } from "../../ui/form.js"
 * @import { Overview } from "../../net/schema.js"
 * @import { Refresh } from "./section.js"
 */

const FEW_CODES = 2;

/**
 * @param {Overview} overview
 * @param {Refresh} refresh
 */
export function passwordSection({ player }, refresh) {
  const words = account.changePassword;
  /** @param {Values} values */
  async function submit({ password, new_password }) {
    await api("POST /me/password", { body: { password, new_password } });
    toast(words.saved);
    refresh();
  }
  function ask() {
    const fields = [
      hiddenUsername(player.name),
      passwordField(account.currentPassword, "current-password"),
      passwordField(account.newPassword, "new-password", "new_password"),
    ];
    openForm(words.verb, words.detail, { verb: words.verb, fields, submit });
  }
  return section(words, button(words.verb, ask));
}

/**
 * @param {Overview} overview
 * @param {Refresh} refresh
 */
export function codesSection(overview, refresh) {
  const words = account.codes;
  const left = overview.recovery_codes_left;
  const count = chip(words.left({ count: left }), left > FEW_CODES ? "good" : "warn");
  const renew = button(words.renew, () => renewCodes(overview, refresh));
  return section(words, el("div", { class: "actions" }, renew, count));
}

/**
 * @param {Overview} overview
 * @param {Refresh} refresh
 */
export function lostCodesWarning(overview, refresh) {
  const { title, detail, verb } = account.codes.lost;
  return (
    codesToSave(overview.player.id) === null &&
    el(
      "section",
      { class: "card", role: "alert" },
      el("header", {}, el("h2", {}, title), el("p", { class: "muted" }, detail)),
      el(
        "div",
        { class: "actions" },
        button(verb, () => renewCodes(overview, refresh), "primary"),
      ),
    )
  );
}

/**
 * @param {Overview} overview
 * @param {Refresh} refresh
 */
function renewCodes({ player }, refresh) {
  const words = account.codes;
  /** @param {Values} values */
  async function submit({ password }) {
    const request = () => api("POST /me/recovery-codes", { body: { password } });
    const { recovery_codes } = await askForCodes(player.id, request);
    const dialog = openDialog(
      words.saveTitle,
      el("p", { class: "muted" }, words.saveDetail),
      codeSheet(player.name, recovery_codes, () => dialog.close()),
    );
    dialog.addEventListener("close", refresh);
  }
  const fields = [hiddenUsername(player.name), passwordField(account.password, "current-password")];
  openForm(words.renew, words.renewDetail, { verb: words.renew, fields, submit });
}
