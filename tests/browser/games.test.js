// A phone and `ssh` finish each game together, the phone by taps alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Program, phone, see, sitDown, Tavern } from "./harness.js";
import { isWrens, playOut } from "./playing.js";

const GAMES = [
  "swindlestones dice=2",
  "pig goal=20",
  "cambio",
  "buckshot",
  "dixit goal=5 seconds=300",
];

/** @type {number[]} */
const everyAnswer = [];

for (const game of GAMES) {
  test(`a phone and ssh finish ${game}`, async (t) => {
    const [tavern, page] = [await Tavern.open(t), await phone(t)];
    const ann = new Program(tavern, "ann");
    const code = await ann.host(game);
    if (game.startsWith("dixit")) ann.send("add random");

    /** @type {number[]} */
    const answers = [];
    let isAnswered = true;
    page.on("websocket", (socket) => {
      socket.on("framesent", ({ payload }) => {
        isAnswered &&= !payload.includes('"tap"');
      });
      socket.on("framereceived", ({ payload }) => {
        if (!isAnswered) answers.push(Buffer.byteLength(payload));
        isAnswered = true;
      });
    });
    await sitDown(page, `${tavern.url}/${code}`, "Wren");
    const result = await playOut(ann, page);

    assert.equal(result.called_off ?? false, false);
    assert.ok(ann.heard.some((line) => line.type === "event" && isWrens(line)));
    await see(page, " win");
    t.diagnostic(`${answers.length} taps, answered with ${median(answers)} bytes at the median`);
    everyAnswer.push(...answers);
  });
}

test("over all five, a tap is answered with under 1 kB at the median", (t) => {
  t.diagnostic(`${everyAnswer.length} taps, ${median(everyAnswer)} bytes`);
  assert.ok(median(everyAnswer) < 1000);
});

/** @param {number[]} numbers */
function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}
