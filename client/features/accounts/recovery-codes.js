import { withoutIsolates } from "../../common/bidi.js";
import { ApiError } from "../../net/api.js";
import { unsavedCodes } from "../../net/identity.js";
import { siteName } from "../../net/site.js";
import { copyLink } from "../../ui/copy.js";
import { button, el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { saveFile } from "../../ui/save-file.js";
import { account } from "./text.js";

const words = account.codes;

/**
 * Keeps the codes that a request gives until the player has saved them, across reloads. If no
 * answer comes, it keeps that there may be codes which nobody has seen.
 * @template {{ player?: { id: string }, recovery_codes: string[] }} Answer
 * @param {string} player
 * @param {() => Promise<Answer>} request
 */
export async function askForCodes(player, request) {
  const before = unsavedCodes.read();
  unsavedCodes.write({ player, codes: null });
  try {
    const answer = await request();
    unsavedCodes.write({ player: answer.player?.id ?? player, codes: answer.recovery_codes });
    return answer;
  } catch (error) {
    if (error instanceof ApiError && error.status >= 400 && error.status < 500) {
      unsavedCodes.write(before);
    }
    throw error;
  }
}

/**
 * @param {string} player
 * @returns {string[] | null | undefined} Null if they never came; undefined if none are due.
 */
export function codesToSave(player) {
  const unsaved = unsavedCodes.read();
  return unsaved?.player === player ? unsaved.codes : undefined;
}

/** What a link from the server's operator carries, if this page was opened by one. */
export function recoveryLinkInAddress() {
  return /^\/recover\/?$/.test(location.pathname) && location.hash.includes("link=")
    ? location.hash
    : null;
}

/**
 * They outlast a reload, but not the tab.
 * @param {BeforeUnloadEvent} event
 */
function warnOfLoss(event) {
  if (unsavedCodes.read()?.codes) {
    event.preventDefault();
  }
}

/**
 * New recovery codes, which the server cannot show a second time.
 * @param {string} name
 * @param {string[]} codes
 * @param {() => void} onSaved
 */
export function codeSheet(name, codes, onSaved) {
  const heading = withoutIsolates(
    words.fileHeading({ site: siteName, name, link: `${location.origin}/recover` }),
  );
  const lines = codes.join("\n");
  const file = new Blob([`${heading}\n\n${lines}\n`], { type: "text/plain" });
  addEventListener("beforeunload", warnOfLoss);
  function saved() {
    unsavedCodes.write(null);
    removeEventListener("beforeunload", warnOfLoss);
    onSaved();
  }
  return el(
    "div",
    { class: "stack" },
    el("ul", { class: "recovery-codes" }, ...codes.map((code) => el("li", {}, code))),
    el(
      "div",
      { class: "actions even" },
      button([icon("copy"), account.copy], () => copyLink(lines, words.copied)),
      button([icon("download"), account.download], () => saveFile(words.fileName, file)),
    ),
    button(words.saved, saved, "primary"),
  );
}
