/** What a stranger sees of an invite-only server, at any address. */

import { common } from "../../common/text.js";
import { ApiError, api } from "../../net/api.js";
import { startAfresh } from "../../net/identity.js";
import { siteName } from "../../net/site.js";
import { setTitle } from "../../shell/router.js";
import { linkButton } from "../../ui/dom.js";
import { form, textField } from "../../ui/form.js";
import { loadPage } from "../../ui/page-data.js";
import { otherWay, panel } from "../accounts/panel.js";
import { gate as text } from "./text.js";

/** @import { Visit } from "../../shell/router.js" */

/** @param {Visit} visit */
export function mount(visit) {
  const carried = location.hash.includes("invite=") ? location.hash : "";
  loadPage(
    visit,
    async () => (carried ? faultOf(carried) : ""),
    (fault) => {
      visit.root.replaceChildren(carried && !fault ? welcome(carried) : closedDoor(fault));
    },
  );
}

/** @param {string} reason The server's own words. */
export function banPage(reason) {
  /** @param {Visit} visit */
  function show({ root }) {
    const way = linkButton(common.account, "/account");
    root.replaceChildren(panel("alert", text.banned, reason, way));
  }
  return { mount: show };
}

/**
 * @param {string} invite
 * @returns {Promise<string>} Why it lets nobody in, or nothing if it is good.
 */
async function faultOf(invite) {
  try {
    await api("POST /invitations/check", { body: { invite } });
    return "";
  } catch (error) {
    if (error instanceof ApiError && [400, 404].includes(error.status)) {
      return error.message;
    }
    throw error;
  }
}

/** @param {string} invite */
function welcome(invite) {
  const fields = [nameField()];
  const joining = form({ verb: text.join, fields, submit: ({ name }) => accept(invite, name) });
  const title = text.invited({ name: siteName });
  const view = panel("team", title, text.invitedDetail, joining, logInLink());
  setTitle(text.invitation);
  return view;
}

/** @param {string} fault Of the invitation that the address carries, if it carries one. */
function closedDoor(fault) {
  const pasted = textField(text.invitation, {
    name: "invite",
    autocomplete: "off",
    placeholder: text.paste,
  });
  const joining = form({
    verb: text.join,
    fields: [pasted, nameField()],
    submit: ({ invite, name }) => accept(invite, name),
  });
  joining.querySelector(".problem")?.append(fault);
  const cameByClub = !fault && location.pathname.startsWith("/join/");
  const detail = cameByClub ? text.clubLink : text.closedDetail;
  const view = panel("key", siteName, detail, joining, logInLink());
  setTitle();
  return view;
}

function nameField() {
  const attributes = { name: "name", autocomplete: "nickname", autocapitalize: "words" };
  return textField(common.yourName, { ...attributes, dir: "auto" });
}

function logInLink() {
  const next = new URLSearchParams({ next: location.pathname + location.search });
  return otherWay(text.haveAccount, text.logIn, `/login?${next}`);
}

/**
 * @param {string} invite
 * @param {string} name
 */
async function accept(invite, name) {
  // Or the invitation would be spent on a player whom this browser cannot be.
  if (!navigator.cookieEnabled) {
    throw new ApiError(0, text.needsCookie);
  }
  const { leads_to } = await api("POST /invitations/check", { body: { invite } });
  await api("POST /invitations/accept", { body: { invite, name } }).catch((error) => {
    // Another tab may have been quicker.
    if (error.code !== "already_a_player") {
      throw error;
    }
  });
  const here = location.pathname + location.search;
  startAfresh(location.origin + (here === "/" ? leads_to : here));
}
