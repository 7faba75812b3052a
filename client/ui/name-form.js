import { currentPlayer, onPlayerChange, rename } from "../net/identity.js";
import { common } from "../text/common.js";
import { openDialog } from "./dialog.js";
import { el } from "./dom.js";

/**
 * A field for the player's name, which saves on Enter and on leaving it.
 * @param {AbortSignal} signal
 * @param {() => void} [onSubmitted] Called once a submitted name has been accepted.
 */
export function nameForm(signal, onSubmitted) {
  const input = el("input", { class: "input", autocomplete: "nickname", enterkeyhint: "done" });
  const problem = el("p", { class: "problem", role: "alert" });
  let saving = Promise.resolve(true);

  async function save() {
    problem.textContent = "";
    try {
      if (input.value.trim()) {
        await rename(input.value);
      }
      return true;
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
      return false;
    }
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if ((await saving) || (await save())) {
      onSubmitted?.();
    }
  }

  input.addEventListener("change", () => {
    saving = save();
  });
  onPlayerChange(({ name }) => {
    input.placeholder = name;
    if (input !== document.activeElement) {
      input.value &&= name;
    }
  }, signal);
  currentPlayer().then(
    (player) => input.setAttribute("placeholder", player?.name ?? ""),
    () => {},
  );
  const label = el("label", { class: "field" }, el("span", {}, common.yourName), input);
  return el("form", { class: "name-form", onsubmit }, label, problem);
}

export function openNameDialog() {
  const lifetime = new AbortController();
  const form = nameForm(lifetime.signal, () => dialog.close());
  form.append(el("button", { class: "button primary" }, common.save));
  const dialog = openDialog(common.changeName, form);
  dialog.addEventListener("close", () => lifetime.abort());
  form.querySelector("input")?.focus();
}
