const NOTES_HZ = [660, 880];
const NOTE_S = 0.18;

/** Calls back a player who looked elsewhere while they waited: the duel starts without them. */
export function chime() {
  const audio = new AudioContext();
  NOTES_HZ.forEach((frequency, index) => {
    const startS = audio.currentTime + index * NOTE_S;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, startS).exponentialRampToValueAtTime(0.001, startS + NOTE_S);
    note.connect(volume).connect(audio.destination);
    note.start(startS);
    note.stop(startS + NOTE_S);
  });
  // By the clock, not at the last note's end: a browser that blocks sound never gets there.
  setTimeout(() => audio.close(), 2000);
}
