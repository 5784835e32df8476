// Nothing that happens to a phone or to the server costs the seat.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  eventually,
  isMyTurn,
  Program,
  phone,
  phoneWithoutCookies,
  see,
  sitDown,
  Tavern,
  tap,
  textOf,
} from "./harness.js";

/**
 * Wren on a phone, at her turn in a game of Pig against ann.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Page} page
 */
async function atHerTurn(t, page) {
  const tavern = await Tavern.open(t);
  const ann = new Program(tavern, "ann");
  ann.onLine = ({ type, moves, id }) => type === "prompt" && ann.send(moves.at(-1), id);
  const code = await ann.host("pig");
  await sitDown(page, `${tavern.url}/${code}`, "Wren");
  await ann.dealTo("wren");
  await inHerSeat(page);
  return { tavern, ann, code };
}

/** @param {import("playwright-core").Page} page */
async function inHerSeat(page) {
  await page.locator("body:not(.away) #buttons").getByRole("button", { name: "Roll" }).waitFor();
  await eventually(() => isMyTurn(page));
}

/** @param {Program} ann */
function rollsOfWren(ann) {
  return ann.heard.filter((line) => line.type === "event" && /^Wren rolls/.test(line.text)).length;
}

test("a reload, a lost network and a killed or stopped server each cost no tap", async (t) => {
  const page = await phone(t);
  const { tavern } = await atHerTurn(t, page);
  await page.reload();
  await inHerSeat(page);

  await page.context().setOffline(true);
  await see(page, "The line is down");
  await page.context().setOffline(false);
  await inHerSeat(page);

  for (const signal of /** @type {const} */ (["SIGKILL", "SIGTERM"])) {
    await tavern.stop(signal);
    await see(page, "The line is down");
    await tavern.start();
    await inHerSeat(page);
  }
  await tap(page, "Roll");
  await see(page, "You roll");
});

test("a line that falls silent, as when a phone sleeps, is opened again", async (t) => {
  const page = await phone(t);
  /** @type {import("playwright-core").WebSocketRoute[]} */
  const sockets = [];
  await page.clock.install();
  await page.routeWebSocket(/socket/, (socket) => void sockets.push(socket.connectToServer()));
  await atHerTurn(t, page);
  const before = sockets.length;
  sockets[before - 1].onMessage(() => {});
  await eventually(async () => {
    await page.clock.fastForward(5000);
    return sockets.length > before;
  });
  await inHerSeat(page);
});

test("a second tab takes over, and the first waits for a tap", async (t) => {
  const first = await phone(t);
  await first.clock.install();
  const { tavern } = await atHerTurn(t, first);
  const second = await first.context().newPage();
  await second.goto(tavern.url);
  await inHerSeat(second);
  await see(first, "You are in somewhere else");
  await first.clock.runFor(60_000);
  await first.evaluate(() => dispatchEvent(new Event("online")));
  await inHerSeat(second);
  await see(first, "You are in somewhere else");

  await tap(first, "Play here");
  await inHerSeat(first);
  await see(second, "You are in somewhere else");
});

test("a double tap, or a tap on a screen that has passed, makes no second move", async (t) => {
  const page = await phone(t);
  const { ann } = await atHerTurn(t, page);
  const { x, y } = (await page.locator("#buttons .main").boundingBox()) ?? { x: 0, y: 0 };
  const input = await page.context().newCDPSession(page);
  /** @type {(type: "mousePressed" | "mouseReleased", timestamp: number) => Promise<unknown>} */
  const finger = (type, timestamp) =>
    input.send("Input.dispatchMouseEvent", {
      type,
      timestamp,
      x: x + 20,
      y: y + 20,
      button: "left",
      clickCount: 1,
    });
  /** @param {() => Promise<unknown>} move */
  const afterMove = async (move) => {
    const before = await textOf(page);
    await move();
    await eventually(async () => (await textOf(page)) !== before);
    await inHerSeat(page);
  };
  // Both halves have one time, however long the machine takes between them.
  const now = Date.now() / 1000;
  await finger("mousePressed", now);
  await afterMove(() => finger("mouseReleased", now));
  await finger("mousePressed", now);
  await finger("mouseReleased", now);

  await finger("mousePressed", now + 1);
  await afterMove(() => page.keyboard.press("r"));
  await finger("mouseReleased", now + 1);

  await tap(page, "Talk");
  await page.locator("#typing input").fill("done");
  await tap(page, "Send");
  await ann.expect("chat");
  assert.equal(rollsOfWren(ann), 2);
});

test("with cookies blocked it plays, shows the pass, and outlives a reload", async (t) => {
  const page = await phoneWithoutCookies(t);
  await atHerTurn(t, page);
  assert.deepEqual(await page.context().cookies(), []);
  const link = (await textOf(page)).match(/Your way back is (\S+)/)?.[1] ?? "";
  await page.reload();
  await inHerSeat(page);

  const other = await phone(t);
  await other.goto(link);
  await inHerSeat(other);
});

test("the link of a pass makes a phone and a terminal one traveler", async (t) => {
  const [tavern, page] = [await Tavern.open(t), await phone(t)];
  const ann = new Program(tavern, "ann");
  await page.goto((await ann.send("pass").expect("info", (line) => line.data?.url)).data.url);
  await see(page, "ann");
  await eventually(() => page.url() === `${tavern.url}/`);
  const later = await page.context().newPage();
  await later.goto(tavern.url);
  await see(later, "ann");

  // Somebody else's link must not sign this browser out unasked.
  const bram = new Program(tavern, "bram");
  await later.goto((await bram.send("pass").expect("info", (line) => line.data?.url)).data.url);
  await later.getByRole("link", { name: "Stay ann" }).tap();
  await see(later, "ann 100 coins");
});

test("a personal invitation waits for a tap, and its link still works afterwards", async (t) => {
  const [tavern, page] = [await Tavern.open(t), await phone(t)];
  const ann = new Program(tavern, "ann");
  await ann.host("pig");
  const { data } = await ann
    .send("invite Wren")
    .expect("info", (line) => line.data?.url?.includes("#"));
  await ann.send("lock").expect("table", (table) => table.locked);
  const preview = await phone(t);
  await preview.goto(data.url);
  await see(preview, "A seat is kept for you");

  await page.goto(data.url);
  await tap(page, "Sit down");
  await see(page, "Wren");
  const again = await page.context().newPage();
  await again.goto(data.url);
  await see(again, "Wren");
});
