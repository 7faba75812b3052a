import { counted } from "./common.js";

export const crossing = {
  title: "Crossing",
  pitch: "Everyone walks the same field. The first to reach the far corner wins.",
  setOut: "Set out",
  setOutDetail: "Walk from the top left corner to the bottom right. There is always a sure way.",
  race: "Race a friend",
  newField: "New field",
  terms: { cleared: "Across", clicks: "Moves" },
  finished: "You made it across",
  play: "Cross a field",
  mines: { label: "Mines", hint: "From 10 to 40." },
  directions: {
    label: "Steps and counts",
    options: { eight: "Eight ways", four: "Four ways" },
  },
  forgetful: { label: "From memory", hint: "No numbers stay behind you, and there are no flags." },
  facts: {
    eight: "Steps and counts go eight ways",
    four: "Steps and counts go four ways",
    forgetful: "From memory: no numbers stay, and no flags",
    sure: "A route that needs no guess",
  },
  nearby: (/** @type {number} */ mines) => `${counted(mines, "mine", "mines")} nearby`,
  steps: (/** @type {number} */ steps) => counted(steps, "step", "steps"),
  howTo: {
    title: "How to cross",
    rule: "Your number counts the mines that are one step away. Ground that you have walked is safe.",
    mouse:
      "Click a cell to walk there, and right-click to flag it. Or use the arrows, the number pad or W, A, S, D, with Q, E, Z and C for corners. Shift and a direction flags.",
    touch: "Tap a cell or an arrow to walk. Hold a cell to flag it.",
  },
  keyHelp:
    "Arrows or W, A, S, D: step. Q, E, Z, C: step to a corner. Shift and a direction: flag. Space: speak the neighbours.",
  pad: "Steps",
  /** By row, then column. */
  bearings: [
    ["Up left", "Up", "Up right"],
    ["Left", "", "Right"],
    ["Down left", "Down", "Down right"],
  ],
  spoken: {
    /** @type {(what: string, x: number, y: number) => string} */
    at: (what, x, y) => `${what}, row ${y + 1}, column ${x + 1}`,
    /** @type {(bearing: string, what: string) => string} */
    beside: (bearing, what) => `${bearing}: ${what}`,
    walked: "walked",
    /** @type {Record<string, string | undefined>} */
    faces: { closed: "not walked", flag: "flag", detonated: "mine" },
  },
};
