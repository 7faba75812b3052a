import { account } from "../text/account.js";
import { copyLink } from "../ui/copy.js";
import { button, el } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { saveFile } from "./save-file.js";

const words = account.codes;

/**
 * New recovery codes, which the server cannot show a second time.
 * @param {string} name
 * @param {string[]} codes
 * @param {() => void} onSaved
 */
export function codeSheet(name, codes, onSaved) {
  const heading = words.fileHeading(name, `${location.origin}/recover`);
  const lines = codes.join("\n");
  const file = new Blob([`${heading}\n\n${lines}\n`], { type: "text/plain" });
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
    button(words.saved, onSaved, "primary"),
  );
}
