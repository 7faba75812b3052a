/** Giving a webhook's address. */

import { api } from "../../net/api.js";
import { card } from "../../ui/data-table.js";
import { el } from "../../ui/dom.js";
import { form, openForm, textField } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";
import { webhookSetup as text, webhook } from "./text.js";

/**
 * @param {string} id The club's.
 * @param {() => void} refresh
 */
export function setupCard(id, refresh) {
  const detail = el("p", { class: "muted" }, text.detail);
  return card(text.title, detail, form({ verb: text.connect, ...addressPlan(id, refresh) }));
}

/**
 * @param {string} id The club's.
 * @param {() => void} refresh
 */
export function askForAnotherAddress(id, refresh) {
  const { title, detail, verb } = webhook.change;
  openForm(title, detail, { verb, ...addressPlan(id, refresh) });
}

export function helpCard() {
  const steps = /** @type {const} */ (["discord", "slack"]).map((service) =>
    el(
      "div",
      {},
      el("dt", {}, webhook.services[service]),
      el("dd", { class: "muted" }, text.help[service]),
    ),
  );
  return card(text.help.title, el("dl", { class: "webhook-help" }, ...steps));
}

/**
 * @param {string} id
 * @param {() => void} refresh
 */
function addressPlan(id, refresh) {
  /** @param {Record<string, string>} values */
  async function submit({ address }) {
    await api("PUT /clubs/{id}/webhook", { id, body: { address } });
    toast(text.connected);
    refresh();
  }
  const field = textField(text.address, { name: "address", inputmode: "url", autocomplete: "off" });
  return { fields: [field, el("p", { class: "muted small" }, text.secret)], submit };
}
