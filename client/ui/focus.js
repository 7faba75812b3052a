/** Keeps the keyboard's place. A browser drops it when its element is removed, hidden or disabled. */

/** @type {HTMLElement[]} The element that had the focus last, then its ancestors. */
let trail = [];
/** @type {{ element: HTMLElement, owner: HTMLElement } | null} Holds the focus for its owner. */
let standIn = null;

/** @param {HTMLElement} main */
export function keepFocus(main) {
  for (const type of ["keydown", "pointerdown"]) {
    const remember = () => document.body.classList.toggle("by-keys", type === "keydown");
    addEventListener(type, remember, { capture: true });
  }
  addEventListener("focusin", (event) => {
    trail = event.composedPath().filter((node) => node instanceof HTMLElement);
  });
  const watched = { childList: true, subtree: true, attributeFilter: ["hidden", "disabled"] };
  new MutationObserver(() => restore(main)).observe(document.body, watched);
}

/**
 * For a new page. Its heading takes the focus once it is there, and so is read out.
 * @param {HTMLElement} main
 */
export function focusPage(main) {
  hold(main, main);
}

/** @param {HTMLElement} main */
function restore(main) {
  const [last] = trail;
  const active = document.activeElement;
  if (standIn?.element === active) {
    const { element, owner } = standIn;
    const heading = element === main && startOf(main);
    if (owner !== main && isUsable(owner)) {
      owner.focus({ preventScroll: true });
      return;
    }
    if (heading) {
      hold(heading, owner);
      return;
    }
  }
  if (last && (active === last || active === document.body) && !isUsable(last)) {
    // Not the next button, which a second press of Enter would set off.
    const near = trail.find((element) => element.matches("main *, dialog") && isUsable(element));
    hold(near ?? startOf(main) ?? main, last);
  }
}

/**
 * A heading that is not shown could not show the focus, so there the board takes it.
 * @param {HTMLElement} main
 * @returns {HTMLElement | null}
 */
function startOf(main) {
  return (
    main.querySelector("h1:not(.visually-hidden)") ?? main.querySelector(".minefield.interactive")
  );
}

/**
 * Reads no layout, as it runs after every change to the page.
 * @param {HTMLElement} element
 */
function isUsable(element) {
  return element.isConnected && !element.closest("[hidden], :disabled, dialog:not([open])");
}

/**
 * @param {HTMLElement} element
 * @param {HTMLElement} owner
 */
function hold(element, owner) {
  if (element.tabIndex < 0 && !element.hasAttribute("tabindex")) {
    element.tabIndex = -1;
    element.classList.add("stand-in");
  }
  standIn = { element, owner };
  element.focus({ preventScroll: true });
}
