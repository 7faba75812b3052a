/** Offers a finished game as a GIF, and as the code of an iframe. */

import { common } from "../../common/text.js";
import { apiFile } from "../../net/api.js";
import { fetchServerInfo } from "../../net/server-info.js";
import { isInviteOnly } from "../../net/site.js";
import { copyLink } from "../../ui/copy.js";
import { openDialog } from "../../ui/dialog.js";
import { button, el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { loadingNotice } from "../../ui/notice.js";
import { saveFile } from "../../ui/save-file.js";
import { loadStylesheet } from "../../ui/stylesheets.js";
import { share as text } from "./text.js";

/** @param {string} id The game's. */
export async function openShareDialog(id) {
  const [{ invite_base }] = await Promise.all([
    fetchServerInfo(),
    loadStylesheet("features/clips/share-dialog.css").catch(() => null),
  ]);
  // A second press may have come while those were on their way.
  if (!document.querySelector(".clip")) {
    const embed = !isInviteOnly && embedPart(`${invite_base}/embed/${id}`);
    openDialog(text.title, el("div", { class: "share-game" }, ...picturePart(id), embed));
  }
}

/** @param {string} id */
function picturePart(id) {
  const place = el("div", { class: "clip" });
  const save = button([icon("download"), text.save], () => {}, "primary");

  async function draw() {
    save.disabled = true;
    place.replaceChildren(loadingNotice(text.drawing));
    const file = await apiFile("GET /games/{id}/gif", { id }).catch((error) => error);
    if (file instanceof Error) {
      const problem = el("p", { class: "problem", role: "alert" }, file.message);
      place.replaceChildren(problem, button(common.retry, draw));
      return;
    }
    save.disabled = false;
    save.onclick = () => saveFile(`minearena-${id}.gif`, file);
    place.replaceChildren(await previewOf(file));
  }

  draw();
  return [place, save];
}

/**
 * With reduced motion, only the first frame.
 * @param {Blob} file
 */
async function previewOf(file) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
    const frame = await createImageBitmap(file);
    const { width, height } = frame;
    const still = el("canvas", { width, height, role: "img", "aria-label": text.picture });
    still.getContext("2d")?.drawImage(frame, 0, 0);
    return still;
  }
  // The page's policy allows a picture from a data address, and not from a blob's.
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((loaded) => reader.addEventListener("loadend", loaded));
  return el("img", { src: String(reader.result), alt: text.picture });
}

/** @param {string} src */
function embedPart(src) {
  const size = 'width="640" height="440" style="border:0;max-width:100%"';
  const code = `<iframe src="${src}" title="${text.frameTitle}" ${size} loading="lazy"></iframe>`;
  const field = el("textarea", { class: "input", readonly: true, rows: 5 }, code);
  field.addEventListener("focus", () => field.select());
  return el(
    "div",
    { class: "embed-code" },
    el("label", {}, el("span", { class: "muted small" }, text.embed), field),
    button([icon("copy"), text.copy], () => copyLink(code, text.copied)),
  );
}
