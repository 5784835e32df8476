// Follows docs/studies.md to the letter, with three subjects on their phones.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { eventually, Program, phone, see, Tavern, tap, textOf } from "./harness.js";
import { BETWEEN_TAPS } from "./playing.js";

/** @typedef {import("playwright-core").Page} Page */

const manual = readFileSync(join(import.meta.dirname, "../../docs/studies.md"), "utf8");
const blocks = [...manual.matchAll(/```\w+\n(.*?)\n```/gs)].map((block) => block[1]);
const [checkDeck, script, invite, start, callOff, exportSheet] = blocks;
const DESIGN = /seer|pilot|script|scans|stupid|master|hint|review/i;

/**
 * The arguments of a `tavern` command in the manual.
 * @param {string} line
 */
const wordsOf = (line) => line.split(" > ")[0].split(" ").slice(1);

/**
 * `1.jpg` to `24.jpg`, upright, each with its number.
 * @param {Page} page
 */
async function scans(page) {
  const pictures = await page.evaluate(() =>
    Array.from({ length: 24 }, (_, index) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 240, height: 360 });
      const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      pen.fillStyle = `hsl(${index * 47} 55% 45%)`;
      pen.fillRect(0, 0, 240, 360);
      Object.assign(pen, { fillStyle: "white", font: "160px serif", textAlign: "center" });
      pen.fillText(`${index + 1}`, 120, 230);
      return canvas.toDataURL("image/jpeg").split(",")[1];
    }),
  );
  const files = pictures.map((data, at) => [
    `decks/scans/${at + 1}.jpg`,
    Buffer.from(data, "base64"),
  ]);
  return Object.fromEntries(files);
}

/**
 * From a new table to the consent text. Returns the subject's link.
 * @param {Program} researcher
 * @param {Page} page
 * @param {string} id
 */
async function begin(researcher, page, id) {
  for (const line of invite.replace("S01", id).split("\n")) researcher.send(line);
  const { data } = await researcher.expect("info", (line) => line.data?.url?.includes("#"));
  await page.goto(data.url);
  await tap(page, "Sit down");
  await tap(page, "I am ready");
  await hears(researcher, `${id} is ready.`);
  assert.doesNotMatch(await textOf(page), DESIGN);
  researcher.send(start);
  await see(page, "You may stop at any time.");
  assert.equal(await page.getByRole("button", { name: /^Card/ }).count(), 0);
  await pause(BETWEEN_TAPS);
  return data.url;
}

/**
 * @param {Program} researcher
 * @param {string} text
 */
function hears(researcher, text) {
  return researcher.expect("table", (table) => table.study.subjects[0]?.text === text);
}

/**
 * Takes the first card each time, and rates every card 6. The design is never in sight.
 * @param {Page} page
 * @param {string} text
 */
function playUntil(page, text) {
  const step = async () => {
    const field = page.locator("#typing input");
    const isTyping = await field.isVisible();
    if (isTyping) await field.fill("=déjà vu");
    const next = isTyping ? "#typing .main" : '#targets [aria-label="Rating 6"], #buttons .main';
    const boxes = await page
      .locator(next)
      .evaluateAll((all) => all.map((button) => button.getBoundingClientRect().toJSON()));
    // After the buttons are found, so that none of the next question is tapped by mistake.
    const shown = await textOf(page);
    assert.doesNotMatch(shown, DESIGN);
    if (shown.includes(text)) return true;
    for (const { x, y, width, height } of boxes.slice(0, 1)) {
      await page.touchscreen.tap(x + width / 2, y + height / 2);
      await pause(BETWEEN_TAPS);
    }
  };
  return eventually(step, () => textOf(page));
}

test("a study goes from a folder of scans to one sheet", async (t) => {
  const [first, second, third] = [await phone(t), await phone(t), await phone(t)];
  const tavern = await Tavern.open(t, "", {
    ...(await scans(first)),
    "scripts/pilot.toml": script,
  });
  assert.match(tavern.command(wordsOf(checkDeck)), /24/);
  const researcher = new Program(tavern, "ann");
  researcher.onLine = ({ type, moves, id }) => type === "prompt" && researcher.send(moves[0], id);

  await begin(researcher, first, "S01");
  const scan = first.waitForResponse((it) => it.headers()["content-type"] === "image/jpeg");
  await tap(first, /^I agree/);
  assert.doesNotMatch((await scan).url(), DESIGN);
  await playUntil(first, "Thank you for your time.");
  await researcher.expect("result");

  const link = await begin(researcher, second, "S02");
  await tap(second, /^I agree/);
  await playUntil(second, "yours");
  await second.goto("about:blank");
  await hears(researcher, "S02 is away, and has yet to vote.");
  await second.goto(link);
  await hears(researcher, "S02 has yet to vote.");
  await second.close();
  await hears(researcher, "S02 is away, and has yet to vote.");
  await researcher.send(callOff).expect("result", (result) => result.called_off);

  await begin(researcher, third, "S03");
  await tap(third, /^I refuse/);
  await see(third, "The game is called off.");

  const [header, ...lines] = tavern.command(wordsOf(exportSheet)).trimEnd().split("\r\n");
  assert.ok(header.startsWith("\ufeffstep,"));
  const columns = header.split(",");
  const rows = lines.map((line) =>
    Object.fromEntries(line.split(",").map((cell, at) => [columns[at], cell])),
  );
  const own = rows.filter((row) => row.name === row.subject && row.by === "person");
  const phases = (/** @type {string} */ id) =>
    own.filter((row) => row.name === id).map((row) => row.phase);
  assert.equal(phases("S01").join(" "), "consent offer vote offer vote rate tell rate");
  assert.deepEqual([phases("S02"), phases("S03")], [["consent", "offer"], ["consent"]]);
  const { card, rating, stupid, clue } = own.findLast((row) => row.phase === "rate") ?? {};
  assert.deepEqual([card, rating, stupid, clue], ["6", "6", "true", "'=déjà vu"]);
  const outcomes = own
    .filter((row) => row.phase === "consent")
    .map((row) => `${row.move} ${row.outcome}`);
  assert.deepEqual(outcomes, ["agree finished", "agree called-off", "refuse called-off"]);
});
