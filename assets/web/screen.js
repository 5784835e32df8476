// The tavern's screen: frames in, and taps, keys and typed lines out.

import { find } from "./dom.js";
import { enter } from "./door.js";
import * as grid from "./grid.js";
import { notify, offerNotifications, ring } from "./turn.js";

/**
 * Each part is there only if it has changed. src/visit/browser/drawn.rs writes them.
 * @typedef {object} Frame
 * @property {number[]} [size]
 * @property {number} [edition]
 * @property {Field | null} [field]
 * @property {string} [title]
 * @property {string | null} [link]
 * @property {boolean} [ring]
 * @property {string} [alert] What has begun to wait for the visitor.
 * @property {boolean} [alerts] Whether they have a use for notifications.
 *
 * @typedef {{ label: string, text: string }} Field
 */

/** Pixels that a finger or a wheel moves for one arrow key. */
const STRIDE = 36;
const DOUBLE_TAP = { milliseconds: 300, pixels: 24 };

const stage = find("#stage", HTMLElement);
const typing = find("#typing", HTMLFormElement);
const input = find("#typing input", HTMLInputElement);
const sharing = find("#sharing", HTMLDialogElement);
const linkField = find("#sharing input", HTMLInputElement);

/** @type {Field | null} */
let field = null;
let asked = "";
let fresh = true;
let edition = 0;
let press = { x: 0, y: 0, timeStamp: -DOUBLE_TAP.milliseconds, edition };
let stageWidth = 0;

const send = enter({
  hello() {
    fresh = true;
    // What is still on show is of the last connection, and must not be tapped on this one.
    edition = press.edition = 0;
    const size = grid.roomFor();
    asked = `${size}`;
    return { view: "screen", size };
  },
  receive: show,
  path: (code) => `/${code}`,
});

/** @param {Frame & grid.Pieces} frame */
function show(frame) {
  if (fresh) grid.clear();
  fresh = false;
  if (frame.size) grid.resize(frame.size);
  grid.change(frame);
  edition = frame.edition ?? edition;
  if (frame.field !== undefined) showField(frame.field);
  if (frame.title) document.title = frame.title;
  if (frame.link !== undefined) {
    linkField.value = frame.link ?? "";
    find("#invite", HTMLElement).hidden = !frame.link;
  }
  if (frame.ring) ring();
  if (frame.alert) notify(frame.alert);
  if (frame.alerts !== undefined) offerNotifications(frame.alerts);
}

/** @param {Field | null} now */
function showField(now) {
  const before = field?.label === now?.label ? field : null;
  field = now;
  typing.hidden = !now;
  find("#bar", HTMLElement).inert = Boolean(now);
  if (!now) return input.blur();
  // Letters typed before the field opened here went to the server, and come back as its text.
  input.value = now.text + (before ? input.value.slice(before.text.length) : "");
  find("#typing span", HTMLElement).textContent = now.label;
  input.focus();
}

// The screen keeps its size while a phone's keyboard is up, or half of it would not fit.
function followRoom() {
  const keyboardIsUp = field && stage.clientWidth === stageWidth;
  stageWidth = stage.clientWidth;
  if (!stageWidth || keyboardIsUp) return;
  const size = grid.roomFor();
  if (`${size}` === asked) grid.resize(size);
  else if (send({ size })) asked = `${size}`;
}
new ResizeObserver(followRoom).observe(stage);
input.onblur = followRoom;

typing.onsubmit = (event) => {
  event.preventDefault();
  if (send({ line: input.value })) showField(null);
};
typing.onreset = () => send({ key: "Escape" });

// A tap quotes the edition that was on show when the finger came down, and the server drops it if its
// target has changed since. The second half of a double tap has seen no more than the first.
addEventListener("pointerdown", ({ x, y, timeStamp }) => {
  const isSoon = timeStamp - press.timeStamp < DOUBLE_TAP.milliseconds;
  const isDouble = isSoon && Math.hypot(x - press.x, y - press.y) < DOUBLE_TAP.pixels;
  if (!isDouble) press = { x, y, timeStamp, edition };
});
addEventListener("click", ({ target, detail }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.tap) return;
  send({ tap: [Number(target.dataset.tap), detail ? press.edition : edition] });
  // After a click, Enter is the screen's again and not that button's.
  if (detail) target.blur();
});

addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (find("#visit", HTMLElement).hidden || sharing.open || event.isComposing) return;
  if (field) {
    if (key === "Escape") typing.reset();
    else if (target === document.body) input.focus();
    return;
  }
  // Shift-Tab leads to the page's own buttons, where Tab, Enter and Space then work as on any page.
  const onControl = target !== document.body && ["Tab", "Enter", " "].includes(key);
  const shortcut = (ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph");
  const known = /^(.|Arrow.*|Page.*|Enter|Escape|Tab|Backspace|Delete|Home|End)$/u.test(key);
  if (onControl || shortcut || !known || (key === "Tab" && shiftKey)) return;
  event.preventDefault();
  send({ key });
});

// A swipe or the wheel is the arrow keys, which scroll a page and step through a review.
/** @type {{ x: number, y: number } | undefined} */
let finger;
stage.onpointerdown = ({ pointerType, isPrimary, x, y }) => {
  finger = pointerType === "touch" && isPrimary ? { x, y } : undefined;
};
stage.onpointermove = ({ x, y }) => {
  if (!finger) return;
  const [across, down] = [x - finger.x, y - finger.y];
  if (Math.abs(down) > STRIDE) {
    send({ key: down > 0 ? "ArrowUp" : "ArrowDown" });
    finger = { x, y };
  } else if (Math.abs(across) > 2 * STRIDE) {
    send({ key: across > 0 ? "ArrowLeft" : "ArrowRight" });
    finger = undefined;
  }
};
let wheeled = 0;
stage.onwheel = ({ deltaY, ctrlKey }) => {
  wheeled += ctrlKey ? 0 : deltaY;
  if (Math.abs(wheeled) < STRIDE) return;
  send({ key: wheeled > 0 ? "ArrowDown" : "ArrowUp" });
  wheeled = 0;
};

find("#invite", HTMLElement).onclick = () => {
  find("#sharing [value=share]", HTMLElement).hidden = !navigator.share;
  sharing.showModal();
  linkField.select();
};
// The old way to copy, since plain HTTP has no clipboard API.
find("#sharing [value=copy]", HTMLElement).onclick = () => {
  linkField.select();
  document.execCommand("copy");
};
find("#sharing [value=share]", HTMLElement).onclick = () => {
  navigator.share({ url: linkField.value }).catch(() => {});
};
