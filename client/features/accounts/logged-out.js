/** Covers the page when a login has ended, so that all beneath it can go on after a new one. */

import { api } from "../../net/api.js";
import { isInviteOnly } from "../../net/site.js";
import { button, el } from "../../ui/dom.js";
import { form } from "../../ui/form.js";
import { loadStylesheet } from "../../ui/stylesheets.js";
import { loginFields, recoveryFields } from "./login.js";
import { recoveryLinkInAddress } from "./recovery-codes.js";
import { account } from "./text.js";

/**
 * @import { PlayerName } from "../../net/schema.js"
 * @import { Values } from "../../ui/form.js"
 */

const words = account.loggedOut;
/** The dialog can open under a finger that is playing, and a stray tap must not give the game up. */
const SETTLE_MS = 1000;

/**
 * @param {string} name Of the account that was logged out.
 * @returns {Promise<PlayerName | null>} Null if the player would rather be a guest.
 */
export async function askToLogIn(name) {
  // They have come to set a new password, and the dialog would cover that form.
  if (recoveryLinkInAddress()) {
    return null;
  }
  await loadStylesheet("features/accounts/accounts.css");
  const content = el("div", { class: "stack" });
  const dialog = el(
    "dialog",
    { class: "dialog logged-out", "aria-label": words.title, closedby: "none" },
    el("header", {}, el("h2", {}, words.title)),
    content,
  );
  // Nothing beneath it works until the player has chosen.
  dialog.addEventListener("close", () => dialog.isConnected && dialog.showModal());
  document.body.append(dialog);
  dialog.showModal();

  return new Promise((resolve) => {
    /** @param {PlayerName | null} player */
    function finish(player) {
      dialog.close();
      dialog.remove();
      resolve(player);
    }

    /** @param {boolean} byCode */
    function show(byCode) {
      const { recover, recoverDetail, useCode } = account.entry;
      /** @param {Values} values */
      async function submit({ name, password, code }) {
        const login = byCode
          ? api("POST /recover", { body: { name, password, code } })
          : api("POST /login", { body: { name, password } });
        finish((await login).player);
      }
      const fields = byCode ? recoveryFields(name) : loginFields(name);
      const beGuest = button(
        isInviteOnly ? words.stayOut : words.beGuest,
        () => finish(null),
        "quiet",
      );
      beGuest.disabled = true;
      setTimeout(() => beGuest.removeAttribute("disabled"), SETTLE_MS);
      content.replaceChildren(
        el("p", { class: "muted" }, byCode ? recoverDetail : words.detail),
        form({ verb: byCode ? recover : account.logIn, fields, submit }),
        el(
          "div",
          { class: "actions even" },
          button(byCode ? words.usePassword : useCode, () => show(!byCode), "quiet"),
          beGuest,
        ),
      );
      content.querySelectorAll("input")[1].focus();
    }
    show(false);
  });
}
