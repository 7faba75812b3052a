/** Short tones, made on the spot, so there is nothing to download. */

/** @satisfies {Record<string, { hertz: number[], seconds: number, type?: OscillatorType }>} */
const SOUNDS = {
  open: { hertz: [520], seconds: 0.05 },
  flag: { hertz: [880], seconds: 0.05, type: "triangle" },
  mine: { hertz: [110, 70], seconds: 0.2, type: "sawtooth" },
  win: { hertz: [523, 659, 784, 1047], seconds: 0.11 },
  start: { hertz: [660, 880], seconds: 0.18 },
};
const VOLUME = 0.2;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  audio ??= new AudioContext();
  const context = audio;
  const { hertz, seconds, type } = {
    type: /** @type {OscillatorType} */ ("sine"),
    ...SOUNDS[name],
  };
  // A browser holds sound back until the first click. Notes must not pile up and burst out then.
  if (context.state !== "running" && !navigator.userActivation?.hasBeenActive) {
    return;
  }
  context.resume();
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
