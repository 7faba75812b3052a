/** A broadcast, at /tv/room/CODE, /tv/player/ID and /tv/t/ID. `?stream` is for streaming software. */

import { onPreferencesChange } from "../../board/preferences.js";
import { isOutdated } from "../../net/upgrades.js";
import { setTitle } from "../../shell/router.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { loadingNotice, notice } from "../../ui/notice.js";
import { Parts } from "../../ui/parts.js";
import { renderLoop } from "../../ui/render-loop.js";
import { titleOf } from "./billing.js";
import { Controls } from "./controls.js";
import { Director } from "./director.js";
import { Interval } from "./interval.js";
import { Replay } from "./replay.js";
import { broadcast as text } from "./text.js";

/** @param {import("../../shell/router.js").Visit} visit */
export function mount({ root, params, query, signal }) {
  const channel = { kind: params.kind ?? "", id: params.id ?? "" };
  const isStream = query.has("stream");
  const size = isStream ? "stream" : "page";
  const asPublic = isStream && !query.has("caster");
  const parts = new Parts(signal);
  const redraw = renderLoop(render, signal);
  const view = { isStream, asPublic, favourite: query.get("follow") };
  const director = new Director(channel, view, redraw, signal);
  const controls = isStream ? null : new Controls(channel, director);
  const interval = new Interval(size);
  const loading = loadingNotice();
  const banner = el("p", { class: "banner", role: "status" });
  const page = el("div", { class: isStream ? "tv tv-stream" : "tv watch-page" }, loading);
  page.classList.toggle("transparent", isStream && query.has("transparent"));
  if (isStream && query.has("dark")) {
    keepDark(signal);
  }
  root.replaceChildren(page);

  function replayOnShow() {
    const { last, scene } = director;
    const shown = scene === "replay" ? last?.replay : null;
    const replay = parts.keep("replay", [shown], () => {
      const onShown = () => {
        Object.assign(last ?? {}, { isReplayed: true });
        redraw();
      };
      return shown ? new Replay(shown, size, onShown) : null;
    });
    if (last) {
      replay?.billing.show(last.bill);
    }
    return replay;
  }

  function render() {
    const { broadcast, source, scene, tuned } = director;
    const replay = replayOnShow();
    // Nobody is there to reload a stream after an upgrade.
    if (isStream && isOutdated() && !director.isRunning) {
      location.reload();
      return false;
    }
    // A live game has a banner of its own.
    setText(banner, source.isLost && scene !== "live" ? text.reconnecting : "");
    page.dataset.scene = broadcast ? scene : "";
    if (!broadcast) {
      const detail = source.refusal?.message;
      const refusal = parts.keep("refusal", [detail], () =>
        detail ? notice("search", { title: text.missing, detail }) : null,
      );
      setChildren(page, refusal ?? loading, banner);
      return false;
    }
    const title =
      broadcast.player?.name ?? broadcast.event?.title ?? (tuned && titleOf(tuned.bill));
    parts.whenChanged("title", [title], () => setTitle(title || text.title));
    if (tuned) {
      parts.whenChanged("bill", [tuned, tuned.bill], () => tuned.billing.show(tuned.bill));
    }
    if (scene === "interval") {
      interval.show(broadcast, Date.now() + director.aheadMs);
    }
    controls?.update(replay);
    const shown = { live: tuned, replay, interval }[scene];
    setChildren(page, shown?.element, controls?.element, banner);
    return scene === "interval" && broadcast.event?.state === "scheduled";
  }
}

/**
 * Without changing the preferences of whoever is logged in.
 * @param {AbortSignal} signal
 */
function keepDark(signal) {
  const darken = () => document.documentElement.setAttribute("data-theme", "dark");
  darken();
  signal.addEventListener("abort", onPreferencesChange(darken));
}
