/** A race told in words and in a chart, both of which follow the replay. */

import { fullProgress } from "../../game/modes.js";
import { curveOf } from "../../game/replay/curve.js";
import { addPlayhead, progressChart } from "../../game/result/chart.js";
import { el, setChildren } from "../../ui/dom.js";
import { formatClock, formatTime, withUnit } from "../../ui/format.js";
import { Parts } from "../../ui/parts.js";
import { playerBadge, playerName } from "../../ui/player.js";
import { recaps as text } from "./text.js";

/**
 * @import { Viewer } from "../../game/replay/viewer.js"
 * @import { RaceMoment, RecapDocument } from "../../net/schema.js"
 */

/**
 * @param {Viewer} viewer
 * @param {RecapDocument} race
 * @param {string[]} shown The ids of its players. Later attempts must not change a link's race.
 */
export function story(viewer, race, shown) {
  const { players, moments, settings } = race;
  const curves = players.map((_, seat) => curveOf(race, seat));
  const chart = progressChart(curves, fullProgress(settings));
  const movePlayhead = addPlayhead(chart, curves);
  const links = moments.map((moment) => {
    const link = el("a", { href: addressOf(moment, shown) }, ...inWords(race, moment));
    link.addEventListener("click", (event) => {
      if (!(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
        // The router would load the page afresh.
        event.preventDefault();
        event.stopPropagation();
        history.replaceState(history.state, "", link.href);
        goTo(moment);
        viewer.screen.scrollIntoView({ block: "nearest" });
      }
    });
    return link;
  });
  const list = el("ol", { class: "race-moments" }, ...links.map((link) => el("li", {}, link)));
  const nothing = el(
    "p",
    { class: "muted small" },
    players.length > 1 ? text.noMoments : text.alone,
  );
  const card = el(
    "section",
    { class: "card race-story" },
    el("h2", {}, text.story),
    chart,
    moments.length > 0 ? list : nothing,
  );
  const caption = el("p", { class: "race-caption" });
  const parts = new Parts();

  /** @param {RaceMoment} moment */
  function goTo({ time_ms, seat, overtaken }) {
    viewer.showBoardsOf(typeof overtaken === "number" ? [seat, overtaken] : [seat]);
    viewer.playback.pause();
    viewer.playback.seek(time_ms);
  }

  function update() {
    const { timeMs } = viewer.playback;
    const latest = moments.findLastIndex((moment) => moment.time_ms <= timeMs);
    movePlayhead(timeMs);
    parts.whenChanged("moment", [latest], () => {
      const opening = el("span", { class: "muted" }, players.length > 1 ? text.start : text.alone);
      setChildren(caption, ...(latest < 0 ? [opening] : inWords(race, moments[latest])));
      for (const [index, link] of links.entries()) {
        link.setAttribute("aria-current", String(index === latest));
      }
    });
  }

  /** @param {string | null} time From the address. */
  function showLinkedMoment(time) {
    const linked = moments.find((moment) => String(moment.time_ms) === time);
    if (linked) {
      goTo(linked);
    }
  }

  viewer.controls.showTicks(moments.map(({ time_ms }) => ({ timeMs: time_ms })));
  viewer.addEventListener("change", update);
  update();
  return { caption, card, showLinkedMoment };
}

/**
 * @param {RaceMoment} moment
 * @param {string[]} shown
 */
function addressOf({ time_ms }, shown) {
  const address = new URL(location.href);
  address.searchParams.set("players", shown.join(" "));
  address.searchParams.set("t", String(time_ms));
  return address.pathname + address.search;
}

/**
 * @param {RecapDocument} race
 * @param {RaceMoment} moment
 */
function inWords({ players }, { kind, time_ms, seat, overtaken, after_mistake }) {
  const name = playerName(players[seat].name);
  const time = formatClock(time_ms);
  const { first, flyingStart } = text.moments;
  let sentence = time_ms < 1000 ? flyingStart.parts({ name }) : first.parts({ name, time });
  if (kind === "win") {
    sentence = text.moments.win.parts({ name, time: withUnit(formatTime(time_ms, 2)) });
  } else if (typeof overtaken === "number") {
    const words = after_mistake ? text.moments.afterMistake : text.moments.lead;
    sentence = words.parts({ name, other: players[overtaken].name, time });
  }
  const names = players.map((player) => player.name);
  return [playerBadge(seat, names[seat], names), el("span", {}, ...sentence)];
}
