/** Short tones, made on the spot, so there is nothing to download. */

/** @satisfies {Record<string, { hertz: number[], seconds: number, type?: OscillatorType }>} */
const SOUNDS = {
  open: { hertz: [520], seconds: 0.05 },
  flag: { hertz: [880], seconds: 0.05, type: "triangle" },
  mine: { hertz: [110, 70], seconds: 0.2, type: "sawtooth" },
  win: { hertz: [523, 659, 784, 1047], seconds: 0.11 },
  series: { hertz: [523, 659, 784, 1047, 784, 1047, 1319], seconds: 0.14, type: "triangle" },
  best: { hertz: [784, 1175, 1568], seconds: 0.12, type: "triangle" },
  start: { hertz: [660, 880], seconds: 0.18 },
};
const VOLUME = 0.2;
const TOO_LATE_MS = 1000;

/** @type {AudioContext | undefined} */
let audio;

/** Stays pending while the browser holds sound back. */
async function wake() {
  audio ??= new AudioContext();
  await audio.resume();
  return audio;
}

// Safari lets sound begin only during a gesture, and a game starts seconds after the last one.
addEventListener("click", () => wake().catch(() => {}), { capture: true });

/** @param {keyof typeof SOUNDS} name */
export async function playSound(name) {
  const askedAt = performance.now();
  const context = await wake().catch(() => null);
  // Notes that were held back must not burst out at the next click.
  if (!context || performance.now() - askedAt > TOO_LATE_MS) {
    return;
  }
  const { hertz, seconds, type } = {
    type: /** @type {OscillatorType} */ ("sine"),
    ...SOUNDS[name],
  };
  hertz.forEach((frequency, index) => {
    const start = context.currentTime + index * seconds;
    const note = new OscillatorNode(context, { frequency, type });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + seconds);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(start + seconds);
  });
}
