// Erasing, on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, Program, phone, see, sitDown, Tavern, tap, textOf } from "./harness.js";

test("a traveler has themselves erased, and the browser then comes in as a stranger", async (t) => {
  const [page, tavern] = await Promise.all([phone(t), Tavern.open(t)]);
  const ann = new Program(tavern, "ann");
  await sitDown(page, `${tavern.url}/${await ann.host("pig")}`, "Wren");
  await see(page, "Wren");
  await page.keyboard.type("/");
  await page.locator("#typing input").fill("erase me");
  await page.keyboard.press("Enter");
  await see(page, "the name Wren");
  await tap(page, "Erase me now");
  await see(page, "cannot be undone");
  await tap(page, "Erase me now");
  await page.getByRole("heading", { name: "The tavern has forgotten you" }).waitFor();
  assert.equal(new URL(page.url()).pathname, "/");

  await page.getByRole("button", { name: "Come in as somebody new" }).tap();
  await eventually(async () => !(await textOf(page)).includes("Wren"));
});
