/** The whole script of /embed/ID. It starts no router and knows no player. */

import { common } from "../../common/text.js";
import { addMode } from "../../game/modes.js";
import { describeBoard, describeMode } from "../../game/settings/summary.js";
import { ApiError, askAsStranger } from "../../net/api.js";
import { siteName } from "../../net/site.js";
import { ignoreSecondTaps } from "../../shell/double-tap.js";
import { button, el, setText } from "../../ui/dom.js";
import { loadingNotice } from "../../ui/notice.js";
import { loadSmallReplay } from "./small-replay.js";
import { embed as text } from "./text.js";

const id = location.pathname.split("/")[2];
const root = /** @type {HTMLElement} */ (document.querySelector("main"));
const heading = el("h1");
const back = el("a", { href: `/g/${id}/replay` }, text.open({ site: siteName }));
const header = el("header", {}, heading, back);

async function show() {
  root.replaceChildren(header, loadingNotice());
  try {
    const { element, viewer, start } = await loadSmallReplay(id, new AbortController().signal);
    const { settings } = viewer.playback.timeline.replay;
    setText(
      heading,
      text.heading({ mode: describeMode(settings), board: describeBoard(settings) }),
    );
    root.replaceChildren(header, element);
    // In a long article, it waits for its reader.
    const sight = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) {
        sight.disconnect();
        start();
      }
    });
    sight.observe(element);
  } catch (error) {
    root.replaceChildren(header, trouble(error));
  }
}

/** @param {unknown} error */
function trouble(error) {
  const refusal = error instanceof ApiError && [400, 401, 404].includes(error.status) && error;
  const words = refusal && (refusal.status === 401 ? text.closed : refusal.message);
  const retry = !refusal && button(common.retry, () => location.reload());
  return el(
    "div",
    { class: "trouble", role: "alert" },
    el("p", {}, words || common.unreachable),
    retry,
  );
}

// No feature is declared here, so the modes that draw a replay in their own way are named.
addMode("flags", { ownRules: true, load: () => import("../flags/mode.js") });
for (const mode of ["crossing", "crossing-race"]) {
  addMode(mode, { ownRules: true, load: () => import("../crossing/mode.js") });
}
askAsStranger();
ignoreSecondTaps();
show();
