// Telling somebody who is looking elsewhere that it is their turn.

import { find } from "./dom.js";

/** Milliseconds after a tap or a key for which the visitor is taken to be looking. */
const LOOKING = 3000;

/** @type {AudioContext | undefined} */
let sound;
let touched = 0;

// A page may make no sound before it has been touched.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    touched = Date.now();
    sound ??= new AudioContext();
    if (sound.state !== "running") sound.resume();
  });
}

/** A buzz, and two soft notes. */
export function ring() {
  if (!sound || Date.now() - touched < LOOKING) return;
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

// Plain HTTP has no notifications, and nor has a tab on an iPhone.
const permission = () => (isSecureContext ? globalThis.Notification?.permission : undefined);

/**
 * A button, so that the browser asks only somebody who has said that they want them.
 * @param {boolean} useful
 */
export function offerNotifications(useful) {
  const button = find("#notify", HTMLElement);
  button.hidden = !useful || permission() !== "default";
  button.onclick = async () => {
    await Notification.requestPermission();
    offerNotifications(useful);
  };
}

/** @param {string} text */
export function notify(text) {
  if (document.hasFocus() || permission() !== "granted") return;
  try {
    const shown = new Notification(text, { tag: text });
    shown.onclick = () => focus();
    addEventListener("focus", () => shown.close(), { once: true });
  } catch {
    // Android allows them only from a service worker. There the sound and the buzz must do.
  }
}
