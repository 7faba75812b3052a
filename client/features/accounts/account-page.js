import { api } from "../../net/api.js";
import { redirect, setTitle } from "../../shell/router.js";
import { attempt } from "../../ui/form.js";
import { loadPage } from "../../ui/page-data.js";
import {
  codesView,
  loginView,
  nextPage,
  recoverView,
  recoveryLinkView,
  registerView,
} from "./login.js";
import { fetchOverview } from "./overview.js";
import { codesToSave, recoveryLinkInAddress } from "./recovery-codes.js";
import { settingsView } from "./settings.js";
import { account } from "./text.js";

/**
 * @import { Overview } from "../../net/schema.js"
 * @import { Visit } from "../../shell/router.js"
 */

/** @type {Record<string, (guest: Overview | null) => HTMLElement>} */
const WAYS_IN = { login: loginView, register: registerView, recover: recoverView };

/** @param {Visit} visit */
export function mount(visit) {
  const link = recoveryLinkInAddress();
  if (link) {
    showRecoveryLink(visit, link);
    return;
  }
  const wayIn = WAYS_IN[visit.params.view ?? ""];
  loadPage(visit, fetchOverview, (overview) => {
    if (!wayIn) {
      showSettings(visit, overview);
    } else if (overview && !overview.player.guest) {
      const hasCodes = codesToSave(overview.player.id) !== undefined;
      redirect(hasCodes ? `/account${location.search}` : (nextPage() ?? "/account"));
    } else {
      visit.root.replaceChildren(wayIn(overview));
      visit.root.querySelector("input")?.focus();
    }
  });
}

/**
 * @param {Visit} visit
 * @param {string} link
 */
function showRecoveryLink(visit, link) {
  const fetchAll = () =>
    Promise.all([api("POST /recover/link/check", { body: { link } }), fetchOverview()]);
  /** @param {Awaited<ReturnType<typeof fetchAll>>} answers */
  function show([{ player }, overview]) {
    const guest = overview?.player.guest ? overview : null;
    visit.root.replaceChildren(recoveryLinkView(link, player, guest));
  }
  loadPage(visit, fetchAll, show, account.entry.badLink);
}

/**
 * @param {Visit} visit
 * @param {Overview | null} overview
 */
function showSettings(visit, overview) {
  const { root, signal } = visit;
  async function showAgain() {
    const latest = await fetchOverview();
    if (signal.aborted) {
      return;
    }
    // The control that had the focus is replaced, so its section's heading takes over.
    const titles = () => [...root.querySelectorAll("h2")];
    const focused = titles().find((title) => title.closest("section:focus-within"));
    showSettings(visit, latest);
    titles()
      .find((title) => title.textContent === focused?.textContent)
      ?.focus();
  }
  async function refresh() {
    await attempt(showAgain);
  }
  setTitle(account.title);
  const codes = overview && codesToSave(overview.player.id);
  root.replaceChildren(
    codes ? codesView(overview.player.name, codes) : settingsView(overview, refresh),
  );
}
