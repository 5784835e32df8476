// Two players who know no strategy, and finish any game.

import { setTimeout as pause } from "node:timers/promises";
import { eventually, isMyTurn, textOf } from "./harness.js";

/** Milliseconds. Taps that come any faster are taken for double taps, and dropped. */
export const BETWEEN_TAPS = 310;

/**
 * Deals to Wren, and plays to the end: the program by its moves, and the page by taps.
 * @param {import("./harness.js").Program} program
 * @param {import("playwright-core").Page} page
 */
export async function playOut(program, page) {
  program.onLine = ({ type, moves, id }) => {
    if (type !== "prompt") return;
    const hasMoved = program.heard.some((line) => line.type === "event" && isWrens(line));
    const ending = ["call", "cambio", "hold"].find((move) => hasMoved && moves.includes(move));
    program.send(ending ?? moves.find((/** @type {string} */ move) => move !== "cambio"), id);
  };
  await program.dealTo("wren");
  const result = () => program.heard.find((line) => line.type === "result");
  const isOver = () => page.getByRole("button", { name: /again/i }).first().isVisible();
  await tapUntil(page, async () => Boolean(result()) && (await isOver()));
  return result() ?? {};
}

/**
 * @param {import("playwright-core").Page} page
 * @param {() => Promise<boolean>} isDone
 */
export async function tapUntil(page, isDone) {
  for (let taps = 0; taps < 500; taps++) {
    const next = await eventually(
      async () => {
        // In this order, so that a button of the result is never taken for one of the game.
        const next = await nextTap(page, taps);
        return (await isDone()) ? "done" : next;
      },
      () => textOf(page),
    );
    if (next === "done") return;
    await page.touchscreen.tap(next.x + next.width / 2, next.y + next.height / 2);
    await pause(BETWEEN_TAPS);
  }
  throw new Error(`The game does not end: ${await textOf(page)}`);
}

/** @param {import("./harness.js").Line} event */
export function isWrens({ text }) {
  return /^Wren (bids|calls|rolls|discards|swaps|shoots|offers|gives|votes)/.test(text);
}

/**
 * The main button, and on one's turn now and then something on the board.
 * @param {import("playwright-core").Page} page
 * @param {number} taps
 * @returns {Promise<DOMRect | undefined>}
 */
async function nextTap(page, taps) {
  let selector = "#buttons .main";
  if (await page.locator("#typing").isVisible()) {
    await page.locator("#typing input").fill("a long way home");
    selector = "#typing .main";
  } else if (taps % 5 === 0 && (await isMyTurn(page))) {
    selector = "#targets button:not([aria-label=Talk]), #buttons .main";
  }
  const boxes = await page
    .locator(selector)
    .evaluateAll((buttons) => buttons.map((button) => button.getBoundingClientRect().toJSON()));
  return boxes[Math.floor(taps / 5) % boxes.length];
}
