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
    const median = answers.sort((a, b) => a - b)[answers.length >> 1];
    t.diagnostic(`${answers.length} taps, answered with ${median} bytes at the median`);
    assert.ok(median < 1000);
  });
}
