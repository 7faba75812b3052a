export const DIALOG_TEXT = {
  title: "Look and controls",
  done: "Done",
  look: "Look",
  theme: "Theme",
  themes: { system: "System", light: "Light", dark: "Dark" },
  skin: "Board",
  skins: { modern: "Modern", classic: "Classic" },
  fitCells: "Fit the board to the screen",
  cellSize: "Cell size",
  /** @type {(size: number) => string} */
  pixels: (size) => `${size} px`,
  play: "Mouse and touch",
  switches: {
    highContrast: { label: "High contrast" },
    upright: {
      label: "Turn wide boards upright",
      hint: "On a tall screen, Expert then fits whole.",
    },
    leftClickChord: {
      label: "Left click chords",
      hint: "A click on a number opens its neighbours, once its mines are flagged.",
    },
    questionMarks: {
      label: "Question marks",
      hint: "Taking a flag off leaves a note that only you see.",
    },
    sound: { label: "Sound" },
    haptics: { label: "Vibration" },
  },
  during: "Shown during a game",
  statistics: {
    time: { label: "Clock" },
    clicks: { label: "Clicks" },
    pace: { label: "Clicks a second" },
    cleared: { label: "Share of the board open" },
    forecast: { label: "Forecast", hint: "Your finishing time at this pace." },
    ping: { label: "Ping", hint: "The round trip to the server." },
  },
  longPress: "Long press",
  /** @type {(duration: number) => string} */
  milliseconds: (duration) => `${duration} ms`,
  keys: "Keys",
  keysHint: "Keys act on the cell under the mouse, or on the cursor. Choose one to change it.",
  resetKeys: "Reset keys",
  keysWereReset: "The keys are back to their defaults.",
  noKey: "Add",
  listening: "Press…",
  listeningHint: "Press the new key. Backspace removes it, and Escape keeps the old one.",
  reservedKey: "That key belongs to the browser. Press another, without Ctrl or Alt.",
  /** @type {(command: string, slot: number, shown: string) => string} */
  keySlot: (command, slot, shown) => `${command}, key ${slot + 1}: ${shown}`,
  /** @type {(key: string, command: string) => string} */
  keyBound: (key, command) => `${key} is now “${command}”.`,
  /** @type {(key: string, command: string, previous: string) => string} */
  keyTaken: (key, command, previous) => `${key} is now “${command}”, and no longer “${previous}”.`,
  /** @type {(command: string) => string} */
  keyRemoved: (command) => `Removed the key from “${command}”.`,
};
