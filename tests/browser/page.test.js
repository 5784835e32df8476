// The page itself: its size, its controls, and what it makes of other people's text.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import {
  eventually,
  HOME_NETWORK,
  Program,
  phone,
  see,
  sitDown,
  Tavern,
  tap,
  textOf,
} from "./harness.js";
import { tapUntil } from "./playing.js";

const MARKUP = "<img src=x onerror=alert(1)>";

/** @param {import("playwright-core").Page} page */
async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = /** @type {axe.AxeResults} */ (await page.evaluate("axe.run()"));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    [],
  );
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} selector
 */
function waitUntilInSight(page, selector) {
  return page.waitForFunction((selector) => {
    const boxes = [...document.querySelectorAll(selector)].map((it) => it.getBoundingClientRect());
    const fits = (/** @type {DOMRect} */ { left, top, right, bottom, width, height }) =>
      Math.min(left, top, innerWidth - right, innerHeight - bottom) > -1 &&
      Math.min(width, height) >= 44;
    return boxes.length > 0 && boxes.every(fits);
  }, selector);
}

test("a first visit is light, and asks nothing of another host", async (t) => {
  const [tavern, page] = [await Tavern.open(t), await phone(t)];
  /** @type {import("playwright-core").Request[]} */
  const requests = [];
  let bytes = 0;
  page.on("request", (request) => requests.push(request));
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      bytes += Buffer.byteLength(payload);
    }),
  );
  const ann = new Program(tavern, "ann");
  await sitDown(page, `${tavern.url}/${await ann.host("dixit")}`, "Wren");
  await ann.send("add random").dealTo("wren");
  await eventually(async () => (await page.locator("#pictures img").count()) >= 6);
  for (const request of requests) {
    assert.ok(request.url().startsWith(tavern.url));
    const sizes = await request.sizes().catch(() => undefined);
    bytes += (sizes?.responseBodySize ?? 0) + (sizes?.responseHeadersSize ?? 0);
  }
  t.diagnostic(`${bytes} bytes from the link to a hand of Dixit`);
  assert.ok(bytes > 20_000 && bytes < 100_000);
});

test("the layout follows the phone as it turns and as its keyboard opens", async (t) => {
  const [tavern, page] = [await Tavern.open(t), await phone(t)];
  const ann = new Program(tavern, "ann");
  await sitDown(page, `${tavern.url}/${await ann.host("swindlestones")}`, "Wren");
  await ann.dealTo("wren");
  ann.send("bid 1 copper");
  await page.locator("#buttons").getByRole("button", { name: /^Bid/ }).waitFor();
  for (const [width, height] of [
    [360, 640],
    [844, 390],
    [1440, 900],
    [390, 844],
  ]) {
    await page.setViewportSize({ width, height });
    await page.waitForFunction(() => {
      const [grid, stage] = ["#grid", "#stage"].map(
        (it) => document.querySelector(it)?.clientWidth,
      );
      return grid === stage;
    });
    await waitUntilInSight(page, "#grid, #buttons button");
  }
  await tap(page, "Talk");
  await page.locator("#typing input").fill("می\u200cخواهم");
  await page.setViewportSize({ width: 390, height: 400 });
  await waitUntilInSight(page, "#typing input, #typing button");
  await tap(page, "Send");
  assert.equal((await ann.expect("chat")).text, "می\u200cخواهم");
});

test("a desktop's keyboard works as in a terminal, however fast it types", async (t) => {
  const desktop = { viewport: { width: 1440, height: 900 }, hasTouch: false, isMobile: false };
  const [tavern, page] = [await Tavern.open(t), await phone(t, desktop)];
  const ann = new Program(tavern, "ann");
  await page.goto(`${tavern.url}/${await ann.host("pig")}`);
  await page.keyboard.type("Wren\n");
  await ann.expect("table", (table) => table.seats.includes("wren"));
  await page.keyboard.type("good evening, all");
  await eventually(async () => (await page.inputValue("#typing input")) === "good evening, all");
  await page.keyboard.press("Enter");
  assert.equal((await ann.expect("chat")).text, "good evening, all");
  ann.onLine = ({ type, moves, id }) => type === "prompt" && ann.send(moves.at(-1), id);
  ann.send("start");
  await page.locator("#buttons").getByRole("button", { name: "Roll" }).waitFor();
  await page.keyboard.press("r");
  await ann.expect("event", (event) => event.text.startsWith("Wren rolls"));
});

test("on plain HTTP, with no clipboard API, the link can still be copied", async (t) => {
  const [tavern, page] = [await Tavern.open(t), await phone(t)];
  const code = await new Program(tavern, "ann").host("pig");
  await sitDown(page, `http://${HOME_NETWORK}:${tavern.webPort}/${code}`, "Wren");
  assert.equal(await page.evaluate("navigator.clipboard"), undefined);
  await page.locator("#invite").tap();
  await tap(page, "Copy");
  await tap(page, "Talk");
  await page.locator("#typing input").press("Control+v");
  assert.equal(await page.inputValue("#typing input"), `${tavern.url}/${code}`);
});

test("markup stays text, and a host's picture runs no script even alone", async (t) => {
  const script = "document.documentElement.setAttribute('ran', '')";
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="${script}">
    <script>${script}</script><path fill="red" d="M0 0h9v9z"/></svg>`;
  const about = `caption = "${MARKUP}"\ntags = ["red"]\nclues = ["red"]`;
  const cards = Array.from({ length: 24 }, (_, card) => [
    [`decks/mine/${card}.svg`, svg],
    [`decks/mine/${card}.toml`, about],
  ]);
  const tavern = await Tavern.open(t, `name = "${MARKUP}"`, Object.fromEntries(cards.flat()));
  const [page, ann] = [await phone(t), new Program(tavern, "ann")];
  await page.goto(`${tavern.url}/${await ann.host("dixit deck=mine seconds=300")}`);
  await see(page, `At ${MARKUP}.`);
  await page.getByLabel("Your name").fill(MARKUP);
  await tap(page, "Sit down");
  await ann.expect("table", (table) => table.seats.length === 2);
  ann.onLine = ({ type, moves, id }) =>
    type === "prompt" && ann.send(moves[0].replace("dream", "<b>bold</b> <i>"), id);
  ann.send("add random").send("start");
  await tapUntil(page, async () => (await textOf(page)).includes("<b>bold</b> <i>"));
  await see(page, MARKUP);
  assert.equal(await page.locator("img[src=x], b, i").count(), 0);

  const picture = await page.locator("#pictures img").last().getAttribute("src");
  const response = await page.goto(`${tavern.url}${picture}`);
  assert.ok((await response?.text())?.includes(script));
  assert.equal(await page.locator("svg").getAttribute("ran"), null);
});

test("plain text plays, and axe finds nothing serious on either page", async (t) => {
  const [tavern, page] = [await Tavern.open(t), await phone(t)];
  const ann = new Program(tavern, "ann");
  await page.goto(`${tavern.url}/${await ann.host("swindlestones")}`);
  await assertAccessible(page);
  await page.getByLabel("Your name").fill("Wren");
  await tap(page, "Sit down");
  await see(page, "Link");
  await assertAccessible(page);
  await ann.dealTo("wren");
  ann.send("bid 1 copper");
  await page.locator("#buttons").getByRole("button", { name: /^Bid/ }).waitFor();
  await assertAccessible(page);

  await page.getByRole("link", { name: "Plain text" }).press("Enter");
  await see(page, "You are Wren");
  await page.getByLabel("Command").fill("call");
  await tap(page, "Send");
  await page.getByRole("log").getByText("You call").waitFor();
  await assertAccessible(page);
});

test("a television in a player's own browser watches, and takes no seat from them", async (t) => {
  const [tavern, page] = [await Tavern.open(t), await phone(t)];
  const ann = new Program(tavern, "ann");
  const link = `${tavern.url}/${await ann.host("pig")}`;
  await sitDown(page, link, "Wren");
  await ann.dealTo("wren");
  const television = await page.context().newPage();
  await television.setViewportSize({ width: 1920, height: 1080 });
  await television.goto(`${link}/watch`);
  await see(television, "Wren");
  ann.send("say still seated");
  await see(page, "still seated");
});
