/** The ways in: registering, logging in, and recovering an account. */

import { api } from "../net/api.js";
import { register, startAfresh } from "../net/identity.js";
import { redirect, setTitle } from "../router.js";
import { account } from "../text/account.js";
import { openDialog } from "../ui/dialog.js";
import { button, el, linkButton } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { codeSheet } from "./codes.js";
import { form, passwordField, textField, usernameField } from "./form.js";
import { fetchOverview } from "./overview.js";

/**
 * @import { Child } from "../ui/dom.js"
 * @import { Values } from "./form.js"
 * @import { Overview } from "./overview.js"
 */

const words = account.entry;
// An account cannot have a name that the server gave to a guest.
const GIVEN_NAME = /^Guest \d+$| \(guest\)$/;

/** @param {Overview | null} guest */
export function registerView(guest) {
  /** @param {Values} values */
  async function submit({ name = "", password = "" }) {
    const { player, recovery_codes } = await register(name, password);
    const sheet = codeSheet(player.name, recovery_codes, () => redirect("/account"));
    const { saveTitle, saveDetail } = account.codes;
    const codes = panel("key", saveTitle, saveDetail, sheet);
    view.replaceWith(codes);
    codes.querySelector("h1")?.focus();
  }
  const name = guest?.player.name ?? "";
  const fields = [
    usernameField(GIVEN_NAME.test(name) ? "" : name),
    passwordField(account.password, "new-password"),
  ];
  const view = panel(
    "person",
    account.register,
    guest?.games_played ? words.keeps(guest.games_played) : account.invitation.detail,
    form({ verb: account.register, fields, submit }),
    otherWay(words.haveAccount, account.logIn, "/login"),
  );
  return view;
}

export function loginView() {
  const fields = [usernameField(), passwordField(account.password, "current-password")];
  return panel(
    "person",
    words.welcomeBack,
    words.logInDetail,
    form({ verb: account.logIn, fields, submit: (values) => enter("/login", values) }),
    otherWay(words.forgot, words.useCode, "/recover"),
    otherWay(words.noAccount, account.register, "/register"),
  );
}

export function recoverView() {
  const fields = [
    usernameField(),
    textField(words.code, { name: "code", autocomplete: "off", autocapitalize: "characters" }),
    passwordField(account.newPassword, "new-password"),
  ];
  return panel(
    "key",
    words.recoverTitle,
    words.recoverDetail,
    form({ verb: words.recover, fields, submit: (values) => enter("/recover", values) }),
    otherWay(words.remembered, account.logIn, "/login"),
  );
}

/**
 * @param {string} path
 * @param {Values} values
 */
async function enter(path, values) {
  // Asked again, since another tab may have played while this form stood open.
  const guest = await fetchOverview();
  if (!guest?.player.guest || guest.games_played === 0 || (await agreesToLeave(guest))) {
    await api(path, "POST", values);
    startAfresh("/account");
  }
}

/**
 * The account's cookie replaces the guest's, which was the only key to those games.
 * @param {Overview} guest
 * @returns {Promise<boolean>}
 */
function agreesToLeave(guest) {
  const { title, detail, instead, verb } = account.leaveGuest;
  const keep = linkButton(instead, "/register", "primary");
  keep.addEventListener("click", () => dialog.close());
  const leave = button(verb, () => dialog.close("leave"));
  const dialog = openDialog(
    title,
    el("p", { class: "muted" }, detail(guest.games_played)),
    el("div", { class: "actions even" }, keep, leave),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "leave"));
  });
}

/**
 * @param {import("../ui/icons.js").IconName} iconName
 * @param {string} title
 * @param {string} detail
 * @param {HTMLElement} content
 * @param {Child[]} footer
 */
function panel(iconName, title, detail, content, ...footer) {
  setTitle(title);
  const header = el(
    "header",
    {},
    el("span", { class: "emblem" }, icon(iconName)),
    el("h1", { tabindex: -1 }, title),
    el("p", { class: "muted" }, detail),
  );
  const card = el("section", { class: "card" }, header, content);
  return el("div", { class: "page account-entry" }, card, el("footer", {}, ...footer));
}

/**
 * @param {string} question
 * @param {string} label
 * @param {string} href
 */
function otherWay(question, label, href) {
  return el("p", { class: "muted" }, `${question} `, el("a", { href }, label));
}
