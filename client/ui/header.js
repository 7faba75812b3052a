import { currentPlayer, onPlayerChange } from "../net/identity.js";
import { setPreferences } from "../preferences.js";
import { common } from "../text/common.js";
import { button, el } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { openNameDialog } from "./name-form.js";
import { playerName } from "./player.js";
import { toast } from "./toast.js";

/** @param {HTMLElement} header */
export function fillHeader(header) {
  const logo = el("img", { src: new URL("../logo.svg", import.meta.url).href, alt: "" });
  const name = playerName(common.guest);
  const account = button([icon("person"), name], openNameDialog, "quiet account");
  account.title = common.changeName;
  header.append(
    el("nav", {}, el("a", { class: "brand", href: "/" }, logo, common.product)),
    iconButton("mouse", common.controls, openControls),
    iconButton("theme", common.switchTheme, switchTheme),
    account,
  );
  onPlayerChange((player) => {
    name.textContent = player.name;
  });
  // A server that is out of reach is reported by the page, which needs it more.
  currentPlayer().catch(() => {});
}

function openControls() {
  import("../controls-dialog.js").then(
    ({ openControlsDialog }) => openControlsDialog(),
    () => toast(common.unreachable),
  );
}

function switchTheme() {
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const shown = document.documentElement.dataset.theme ?? systemTheme;
  setPreferences({ theme: shown === "dark" ? "light" : "dark" });
}
