/** Making, copying and revoking invitations to the server. */

import { entryFor } from "../../common/messages.js";
import { api } from "../../net/api.js";
import { fetchServerInfo } from "../../net/server-info.js";
import { isInviteOnly } from "../../net/site.js";
import { keepInAddress } from "../../shell/router.js";
import { copyLink } from "../../ui/copy.js";
import { emptyState } from "../../ui/data-table.js";
import { confirmFirst, openDialog } from "../../ui/dialog.js";
import { button, el } from "../../ui/dom.js";
import { inlineField, numberInput } from "../../ui/fields.js";
import { attempt, openForm, textField } from "../../ui/form.js";
import { formatMoment } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { chip } from "../../ui/player.js";
import { toast } from "../../ui/toast.js";
import { invitations as text } from "./text.js";

/** @import { ServerInvitation } from "../../net/schema.js" */

const USES = { min: 1, max: 1000, value: 25 };
const DAYS = { min: 1, max: 365, value: 7 };

/**
 * @param {URLSearchParams} query With `to`, the form opens for an invitation that leads there.
 * @param {() => void} refresh
 */
export function invitationTools(query, refresh) {
  const leadsTo = query.get("to");
  if (leadsTo) {
    keepInAddress("to", null);
    askForTerms(leadsTo, refresh);
  }
  return el(
    "div",
    { class: "spread invitation-tools" },
    el("p", { class: "muted" }, isInviteOnly ? text.detail : text.openServer),
    button([icon("plus"), text.make], () => askForTerms("", refresh), "primary"),
  );
}

/**
 * @param {ServerInvitation[]} invitations
 * @param {() => void} refresh
 */
export function invitationList(invitations, refresh) {
  if (invitations.length === 0) {
    return emptyState("team", text.none, text.noneDetail, null);
  }
  return el("ul", { class: "invitations" }, ...invitations.map((one) => line(one, refresh)));
}

/**
 * @param {ServerInvitation} invitation
 * @param {() => void} refresh
 */
function line({ id, label, link, state, uses, max_uses, expires_at }, refresh) {
  async function revoke() {
    await api("DELETE /host/invitations/{id}", { id });
    toast(text.revoked);
    refresh();
  }
  const isOpen = state === "open";
  const figures = { uses, most: max_uses, moment: formatMoment(expires_at) };
  const caption = el(
    "div",
    {},
    el("b", {}, el("bdi", {}, label || id)),
    !isOpen && chip(entryFor(text.states, state)),
    el("small", { class: "muted" }, isOpen ? text.usedUntil(figures) : text.used(figures)),
  );
  const question = { title: text.revokeTitle, detail: text.revokeDetail, verb: text.revoke };
  const actions = el(
    "div",
    { class: "actions" },
    button([icon("copy"), text.copy], () => copyLink(link)),
    button(text.revoke, () => confirmFirst(question, () => attempt(revoke)), "quiet"),
  );
  return el("li", { class: "spread" }, caption, isOpen && actions);
}

/**
 * @param {string} leadsTo
 * @param {() => void} refresh
 */
function askForTerms(leadsTo, refresh) {
  const [uses, days] = [numberInput(USES), numberInput(DAYS)];
  const optional = { required: false, autocomplete: "off" };
  const page = textField(text.leadsTo, { name: "leads_to", value: leadsTo, ...optional });
  page.append(el("small", {}, text.leadsToHint));
  const fields = [
    textField(text.label, { name: "label", dir: "auto", ...optional }),
    inlineField({ label: text.people }, uses),
    inlineField({ label: text.days }, days),
    page,
  ];
  /** @param {import("../../ui/form.js").Values} values */
  async function submit({ label, leads_to }) {
    const body = { label, leads_to, max_uses: uses.valueAsNumber, days: days.valueAsNumber };
    const [made, server] = await Promise.all([
      api("POST /host/invitations", { body }),
      fetchServerInfo(),
    ]);
    refresh();
    showLink(made.link, server.reach === "loopback");
  }
  openForm(text.make, text.makeDetail, { verb: text.makeVerb, fields, submit });
}

/**
 * @param {string} link
 * @param {boolean} isLocal Whether only the server's own computer can open it.
 */
function showLink(link, isLocal) {
  const copy = button([icon("copy"), text.copy], () => copyLink(link), "primary");
  const done = button(text.done, () => dialog.close());
  const dialog = openDialog(
    text.madeTitle,
    el("p", { class: "muted" }, isLocal ? text.onlyLocal : text.madeDetail),
    el("code", { class: "api-token" }, link),
    el("div", { class: "actions even" }, copy, done),
  );
  copy.focus();
}
