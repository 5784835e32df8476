// Telling somebody who is looking elsewhere that it is their turn.

/** @type {AudioContext | undefined} */
let sound;

// A page may make no sound before it has been touched.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    sound ??= new AudioContext();
    if (sound.state !== "running") sound.resume();
  });
}

/** A buzz, and two soft notes. */
export function ring() {
  if (!sound) return;
  navigator.vibrate?.(80);
  if (sound.state !== "running") return;
  for (const [index, frequency] of [660, 880].entries()) {
    const start = sound.currentTime + 0.12 * index;
    const fade = new GainNode(sound, { gain: 0 });
    fade.gain.setValueAtTime(0.12, start);
    fade.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
    const note = new OscillatorNode(sound, { frequency });
    note.connect(fade).connect(sound.destination);
    note.start(start);
    note.stop(start + 0.4);
  }
}
