/** Picks whose attempts race, where there are more than can be shown. */

import { navigate } from "../../shell/router.js";
import { openDialog } from "../../ui/dialog.js";
import { button, el, setChildren, setText } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { guestMark, playerName } from "../../ui/player.js";
import { recaps } from "./text.js";

/** @import { Lineup, RecapAttempt } from "../../net/schema.js" */

const text = recaps.choose;
const MOST_ROWS = 50;

/** @param {Lineup} lineup */
export function chooser(lineup) {
  const [shown, count] = [lineup.shown.length, lineup.attempts.length];
  return el(
    "div",
    { class: "stack" },
    shown < count && el("p", { class: "muted small" }, text.shown({ shown, count })),
    button([icon("team"), text.button], () => choose(lineup)),
  );
}

/** @param {Lineup} lineup */
function choose({ attempts, shown, most_shown }) {
  const chosen = new Set(shown);
  const search = el("input", { class: "input", type: "search", placeholder: text.search });
  search.setAttribute("aria-label", text.search);
  const list = el("div", { class: "recap-choices" });
  const note = el("p", { class: "muted small" });
  const count = el("span", { class: "muted small", role: "status" });
  const watch = button(text.watch, watchChosen, "primary");

  /** @param {RecapAttempt} attempt */
  function row({ player, rank, time_ms }) {
    const box = el("input", { type: "checkbox", checked: chosen.has(player.id) });
    box.addEventListener("change", () => {
      chosen[box.checked ? "add" : "delete"](player.id);
      showCount();
    });
    const place = el("span", { class: "muted" }, rank ? String(rank) : "");
    const who = el("span", { class: "who" }, playerName(player.name), guestMark(player));
    const time = time_ms === null ? text.notCleared : formatTime(time_ms, 2);
    return el("label", {}, box, place, who, el("span", { class: "muted" }, time));
  }

  function showRows() {
    const typed = search.value.trim().toLocaleLowerCase();
    const found = attempts.filter(({ player }) => player.name.toLocaleLowerCase().includes(typed));
    const listed = found.filter(({ player }, index) => index < MOST_ROWS || chosen.has(player.id));
    const more = found.length - listed.length;
    setChildren(list, ...listed.map(row));
    setText(note, found.length === 0 ? text.none : text.more({ count: more }));
    note.hidden = found.length > 0 && more === 0;
    showCount();
  }

  function showCount() {
    setText(count, text.count({ chosen: chosen.size, count: most_shown }));
    watch.disabled = chosen.size === 0;
    for (const box of list.querySelectorAll("input")) {
      box.disabled = !box.checked && chosen.size >= most_shown;
    }
  }

  function watchChosen() {
    const address = new URL(location.href);
    address.searchParams.set("players", [...chosen].join(" "));
    address.searchParams.delete("t");
    dialog.close();
    navigate(address.pathname + address.search);
  }

  search.addEventListener("input", showRows);
  showRows();
  const foot = el("div", { class: "spread" }, count, watch);
  const searchable = attempts.length > most_shown && search;
  const dialog = openDialog(
    text.button,
    el("div", { class: "stack" }, searchable, list, note, foot),
  );
}
