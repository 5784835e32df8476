// A page that is not being looked at tells of a table that waits.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, Program, phone, see, sitDown, Tavern, tap } from "./harness.js";

test("a challenge is in the title and in a notification, and two taps take it up", async (t) => {
  const page = await phone(t);
  /** @type {string[]} */
  const notified = [];
  await page.exposeFunction("notified", (/** @type {string} */ text) => notified.push(text));
  // A headless browser refuses notifications, and always has the focus.
  await page.addInitScript(`
    document.hasFocus = () => false;
    Notification = class {
      static permission = "default";
      static requestPermission = async () => (Notification.permission = "granted");
      constructor(text) { notified(text); }
      close() {}
    };`);
  const tavern = await Tavern.open(t);
  const ann = new Program(tavern, "ann");
  await sitDown(page, `${tavern.url}/${await ann.host("pig slow")}`, "Wren");
  await tap(page, "Notify me");
  await page.locator("#notify").waitFor({ state: "hidden" });

  ann.send("challenge Wren swindlestones slow");
  await eventually(() => notified.length);
  assert.deepEqual(notified, ["A challenge from ann: Swindlestones, over days."]);
  assert.match(await page.title(), /Swindlestones waits for you/);
  await tap(page, "next game");
  await tap(page, "Accept");
  await ann.expect("prompt");
  await see(page, "Round 1");
});
