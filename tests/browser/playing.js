// Two players who know no strategy, and finish any game.

import { eventually, isMyTurn, textOf } from "./harness.js";

/**
 * Deals to Wren, and plays to the end: the program by its moves, and the page by taps.
 * @param {import("./harness.js").Program} program
 * @param {import("playwright-core").Page} page
 */
export async function playOut(program, page) {
  program.onLine = ({ type, moves, id }) => {
    if (type !== "prompt") return;
    const ending = ["call", "cambio", "hold"].find((move) => moves.includes(move));
    program.send(ending ?? moves[id % moves.length], id);
  };
  await program.dealTo("wren");
  const result = () => program.heard.find((line) => line.type === "result");
  const isOver = () => page.getByRole("button", { name: /again/i }).first().isVisible();
  for (let taps = 0; taps < 2000; taps++) {
    const next = await eventually(
      async () => (result() && (await isOver()) ? "over" : nextTap(page, taps)),
      () => textOf(page),
    );
    if (next === "over") return result() ?? {};
    // Left and right by turns, or the page would take two taps for a double one.
    await page.touchscreen.tap(next.x + next.width * (taps % 2 ? 0.25 : 0.75), next.y + next.height / 2);
  }
  throw new Error(`The game does not end: ${await textOf(page)}`);
}

/**
 * The main button, and on one's turn now and then something on the board.
 * @param {import("playwright-core").Page} page
 * @param {number} taps
 */
async function nextTap(page, taps) {
  const field = page.locator("#typing input");
  if (await field.isVisible()) {
    await field.fill("a long way home");
    return page.locator("#typing .main").boundingBox();
  }
  const onBoard = taps % 3 === 0 && (await isMyTurn(page));
  const boxes = await page
    .locator(onBoard ? "#targets button" : "#buttons .main")
    .evaluateAll((buttons) => buttons.map((button) => button.getBoundingClientRect().toJSON()));
  return boxes[((taps / 3) % boxes.length) | 0];
}
