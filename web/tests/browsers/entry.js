// Entering a puzzle, on a desktop and on a phone.

import assert from "node:assert/strict";

import { Key } from "selenium-webdriver";

import { PUZZLE, fileText } from "../boards.js";

const PHONES = [
  [390, 664],
  [375, 553],
  [360, 640],
];

export default {
  async "a newspaper puzzle takes one key a cell, from the moment that the page opens"(tab) {
    const turned = PUZZLE.slice(72) + PUZZLE.slice(0, 72);
    await tab.open();
    await tab.keys([...turned].map((cell, at) => (cell === "." ? " 0."[at % 3] : cell)).join(""));
    assert.deepEqual([await tab.grid(), await tab.focus()], [turned, "r1c1"]);
  },

  async "Backspace takes back what was typed, and Enter ends a row"(tab) {
    await tab.open("#cells=1234............");
    await tab.keys("43", Key.BACK_SPACE, Key.BACK_SPACE, "2", Key.ENTER, "3412", Key.ENTER, "1");
    assert.equal(await tab.grid(), "2.3434121.......");
  },

  async "once the givens are locked the cursor stays"(tab) {
    await tab.open(`#cells=${PUZZLE}`);
    await tab.click("#lock");
    await tab.fillIn({ r1c3: "14" });
    assert.deepEqual([await tab.grid(), await tab.focus()], [`534${PUZZLE.slice(3)}`, "r1c3"]);
  },

  async "numbers of two figures are parted by spaces"(tab) {
    const symbols = Array.from({ length: 16 }, (_, at) => at + 1).join(".");
    await tab.open(`#cells=${"0".repeat(256)}&symbols=${symbols}`);
    await tab.keys("16 1 6 0 10 2");
    assert.deepEqual((await tab.all("#grid .digit")).slice(0, 7), [
      "16",
      "1",
      "6",
      "",
      "10",
      "2",
      "",
    ]);
  },

  async "a phone takes one tap a cell"(tab) {
    await tab.open("#cells=................", PHONES[0]);
    for (const key of "10243") await tab.click(`#keypad [value='${key}']`);
    await tab.click("#erase");
    assert.equal(await tab.grid(), "1.24............");
  },

  async "on a phone the board, the keypad and the verdict are in view together"(tab) {
    const boards = [
      `5355${PUZZLE.slice(4)}`,
      "GG".padEnd(256, "."),
      fileText("examples/variants/killer.json"),
    ];
    for (const [width, height] of PHONES) {
      await tab.open("", [width, height]);
      for (const board of boards) {
        await tab.paste(board);
        await tab.run(() => scrollTo(0, 0));
        const parts = "#grid, #keys button, #report-badge, #help";
        for (const { top, right, bottom } of await tab.boxes(parts)) {
          assert.ok(
            top >= 0 && right <= width && bottom <= height,
            `${board.slice(0, 9)} at ${width}×${height}`,
          );
        }
        const [why] = await tab.boxes("#report-faults");
        assert.ok(
          board.length !== 81 || why.top + 20 <= height,
          `the first fault at ${width}×${height}`,
        );
      }
    }
  },
};
