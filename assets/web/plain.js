// Plain mode as a page: a log that a screen reader reads out, and one field.

import { find } from "./dom.js";
import { enter } from "./door.js";

const LINES_KEPT = 1000;

const log = find("#log", HTMLElement);
const input = find("#typing input", HTMLInputElement);

const send = enter({
  hello: () => ({ view: "plain" }),
  /** @param {{ lines?: string[] }} message */
  receive({ lines = [] }) {
    if (!log.hasChildNodes()) input.focus();
    for (const line of lines) write(line);
  },
  path: (code) => (code ? `/${code}/plain` : "/plain"),
});

/** @param {string} text */
function write(text) {
  const line = log.appendChild(document.createElement("p"));
  line.textContent = text;
  if (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
  log.scrollTop = log.scrollHeight;
  return line;
}

find("#typing", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  if (!send({ line: input.value })) return;
  write(`> ${input.value}`).className = "own";
  input.value = "";
};
