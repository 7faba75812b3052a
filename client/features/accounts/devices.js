/** Where an account is logged in, and logging any of those devices out. */

import { api } from "../../net/api.js";
import { formatDay } from "../../ui/data-table.js";
import { confirmFirst } from "../../ui/dialog.js";
import { button, el } from "../../ui/dom.js";
import { attempt } from "../../ui/form.js";
import { formatMoment } from "../../ui/format.js";
import { chip } from "../../ui/player.js";
import { toast } from "../../ui/toast.js";
import { item, section } from "./section.js";
import { account } from "./text.js";

/**
 * @import { Device, Overview } from "../../net/schema.js"
 * @import { Refresh } from "./section.js"
 */

const words = account.devices;
const SHOWN_AT_FIRST = 5;

/**
 * @param {Overview} overview
 * @param {Refresh} refresh
 */
export function devicesSection({ devices }, refresh) {
  async function logOutOthers() {
    await api("POST /logout/others");
    toast(words.loggedOut);
    await refresh();
  }
  const lines = devices
    .toSorted((one, other) => Number(other.current) - Number(one.current) || byUse(one, other))
    .map((device) => deviceItem(device, refresh));
  const rest = lines.splice(SHOWN_AT_FIRST);
  const summary = el("summary", {}, words.more({ count: rest.length }));
  return section(
    words,
    el("ul", {}, ...lines),
    rest.length > 0 && el("details", {}, summary, el("ul", {}, ...rest)),
    devices.length > 1 && button(words.logOutOthers, () => attempt(logOutOthers)),
  );
}

/**
 * @param {Device} one
 * @param {Device} other
 */
function byUse(one, other) {
  const latest = (/** @type {Device} */ each) => Date.parse(each.last_used_at ?? each.logged_in_at);
  return latest(other) - latest(one);
}

/**
 * @param {Device} device
 * @param {Refresh} refresh
 */
function deviceItem(device, refresh) {
  const { id, current, browser, system, logged_in_at, last_used_at } = device;
  const name = browser && system ? words.named({ browser, system }) : (browser ?? system);
  const details = [words.loggedIn({ moment: formatDay(logged_in_at) })];
  if (last_used_at && !current) {
    details.push(words.lastUsed({ moment: formatMoment(last_used_at) }));
  }
  async function logOut() {
    await api("DELETE /me/devices/{id}", { id });
    toast(words.loggedOutOne);
    await refresh();
  }
  const question = { title: words.question, detail: words.questionDetail, verb: account.logOut };
  const action = button(
    account.logOut,
    () => confirmFirst(question, () => attempt(logOut)),
    "quiet",
  );
  action.ariaLabel = words.logOutNamed({ device: name ?? words.unknown });
  return item(
    name ?? words.unknown,
    details.join("\n"),
    current ? chip(words.current, "good") : action,
  );
}
