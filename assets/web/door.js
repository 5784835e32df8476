// Getting in, getting back in, and what is shown to somebody who is outside.

import { find, stayAboveKeyboard } from "./dom.js";
import { Line } from "./line.js";

/**
 * What the page shows of a visit: the screen, or plain text.
 * @typedef {object} View
 * @property {() => object} hello Its part of the first message.
 * @property {(message: any) => void} receive
 * @property {(code: string) => string} path Its address at a table, or with no code anywhere else.
 *
 * @typedef {{ code: string, watching: boolean }} Place
 * @typedef {{ why: string, text: string }} End
 *
 * What outlives a reload, in the tab's history: a browser that blocks cookies blocks storage too.
 * @typedef {{ secret?: string, watching?: boolean }} Kept
 */

const page = document.body.dataset;
const door = find("#door", HTMLFormElement);
const nameField = find("#door input", HTMLInputElement);
const enterButton = find("#door button", HTMLButtonElement);
const notice = find("#notice", HTMLElement);
const passNote = find("#pass", HTMLElement);

/** For each way in which a visit can end: a heading, and the button that starts another. */
const ENDINGS = new Map([
  ["quit", ["Until next time", "Come back in"]],
  ["erased", ["The tavern has forgotten you", "Come in as somebody new"]],
  ["taken_over", ["You are in somewhere else", "Play here"]],
  ["refused", ["The door stays shut", "Try again"]],
]);

/**
 * @param {View} view
 * @returns {(message: object) => boolean} Sends to the visit.
 */
export function enter(view) {
  const television = page.watch === "true";
  /** @type {Kept} */
  const kept = history.state ?? {};
  // Whoever has the seat has spent the invitation in the link that they open again.
  if (location.hash && page.caller !== "seated") kept.secret = location.hash.slice(1);
  const cameWithSecret = Boolean(location.hash && kept.secret);
  let code = page.code ?? "";
  let inside = false;

  const keep = (path = location.pathname) => history.replaceState(kept, "", path);

  const line = new Line({
    hello: () => ({
      ...view.hello(),
      version: page.version,
      code: code || null,
      secret: kept.secret ?? null,
      name: nameField.value.trim() || null,
      watching: Boolean(kept.watching),
      television,
    }),
    receive(message) {
      if (message.end) return end(message.end);
      if (!inside) arrive();
      if (message.cookie) forgetSecret();
      if (message.pass) showPass(message.pass);
      if (message.place) goTo(message.place);
      view.receive(message);
    },
    dropped() {
      inside = false;
      document.body.classList.add("away");
      notice.textContent = "The line is down. Your seat is kept; trying again…";
    },
  });

  function connect() {
    door.hidden = true;
    find("#visit", HTMLElement).hidden = false;
    line.open();
  }

  function arrive() {
    inside = true;
    document.body.classList.remove("away");
    notice.textContent = "";
  }

  function forgetSecret() {
    kept.secret = undefined;
    keep();
  }

  function forgetTraveler() {
    kept.secret = undefined;
    nameField.value = "";
    passNote.hidden = true;
    goTo({ code: "", watching: false });
  }

  /** @param {string} pass */
  function showPass(pass) {
    passNote.hidden &&= kept.secret === pass;
    find("#pass span", HTMLElement).textContent =
      `This browser keeps no cookies. Your way back is ${location.origin}/#${pass}`;
    kept.secret = pass;
    keep();
  }

  /** @param {Place} place */
  function goTo(place) {
    if (television && !place.code) return;
    code = place.code;
    kept.watching = place.watching;
    keep(television ? `/${code}/watch` : view.path(code));
  }

  /** @param {End} end */
  function end({ why, text }) {
    if (why === "closing") return;
    line.close();
    if (why === "outdated") return location.reload();
    arrive();
    inside = false;
    if (why === "erased") forgetTraveler();
    // So that a reload, or the way to the common room, does not try the same wrong secret.
    history.replaceState(why === "refused" ? null : kept, "");
    const [heading, action] = ENDINGS.get(why) ?? ["The visit has ended", "Come back in"];
    wait(action, heading, text);
    find("#door a", HTMLElement).hidden = why !== "refused";
  }

  /**
   * Shows the door, and goes on at a tap.
   * @param {string} action
   * @param {string} [heading]
   * @param {string} [text]
   */
  function wait(action, heading, text) {
    if (heading) find("#door h1", HTMLElement).textContent = heading;
    if (text) find("#door p", HTMLElement).textContent = text;
    find("#visit", HTMLElement).hidden = find("#door label", HTMLElement).hidden = true;
    door.hidden = enterButton.hidden = false;
    enterButton.textContent = action;
    enterButton.focus();
  }

  door.onsubmit = (event) => {
    event.preventDefault();
    connect();
  };
  find("#pass button", HTMLElement).onclick = () => {
    passNote.hidden = true;
  };
  // A link that differs only in its fragment loads nothing by itself.
  addEventListener("hashchange", () => location.reload());
  find("#to-plain", HTMLAnchorElement).hash = location.hash;
  stayAboveKeyboard();
  keep();

  if (cameWithSecret && code) {
    // It waits for a tap, since some chat apps run a page's scripts to make its preview.
    wait("Sit down", "A seat is kept for you", "This link seats one person, once.");
  } else if (cameWithSecret && page.name) {
    const text = `This browser is ${page.name}. With this link it becomes the owner of the pass.`;
    wait("Use the pass", "Change who you are?", text);
    const stay = find("#door a", HTMLAnchorElement);
    stay.textContent = `Stay ${page.name}`;
    stay.hidden = false;
    history.replaceState(null, "");
  } else if (kept.secret) {
    connect();
  } else if (page.caller === "refused") {
    find("#door a", HTMLElement).hidden = location.pathname === "/";
  } else if (page.caller === "stranger" && code && !television) {
    wait("Sit down");
    find("#door label", HTMLElement).hidden = false;
    nameField.focus();
  } else {
    connect();
  }
  return (message) => line.send(message);
}
