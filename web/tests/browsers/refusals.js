// No paste is a dead end.

import assert from "node:assert/strict";

import { Key } from "selenium-webdriver";

import { PUZZLE, SOLUTION, variant } from "../boards.js";

const mends = (tab) => tab.all("#mends button");

export default {
  async "a 16×16 board with 0 for its blanks is read at one press"(tab) {
    const board = "123456789ABCDEF".padEnd(256, "0");
    await tab.open();
    await tab.paste(board);
    assert.doesNotMatch(await tab.text("#bad-text"), /--/);
    assert.deepEqual(await mends(tab), [
      "The digits are 1-G, and 0 is a blank",
      "The digits are 0-F",
    ]);
    await tab.click("#mends button");
    assert.equal(await tab.grid(), board.replaceAll("0", "."));
    assert.equal(await tab.text("#bad-text"), "");
  },

  async "a board in letters of its own asks for them, until they are right"(tab) {
    await tab.open();
    await tab.paste("SYALPDROW".padEnd(81, "."));
    await tab.click("#mends input");
    await tab.keys("WORDPLAYY", Key.ENTER);
    assert.match(await tab.text("#bad-text"), /Y is given twice/);
    await tab.click("#mends input");
    await tab.withControl("a");
    await tab.keys("WORDPLAYS");
    await tab.click("#mends button");
    assert.equal(await tab.grid(), "SYALPDROW".padEnd(81, "."));
  },

  async "of a text with a bad line, the line can be edited or the rest shown"(tab) {
    await tab.open();
    await tab.paste([PUZZLE, PUZZLE.slice(1), SOLUTION].join("\n"));
    await tab.click("#edit-text");
    await tab.keys("5");
    await tab.click("#read");
    assert.equal(await tab.text("#among-label"), "The text has 3 boards. Show");

    await tab.paste([PUZZLE.slice(1), SOLUTION, PUZZLE].join("\n"));
    await tab.click("#take-readable");
    assert.equal(await tab.grid(), SOLUTION);
    assert.match(await tab.text("#among-label"), /3 boards\. 1 could not be read/);
  },

  async "a second paste replaces a text that was refused"(tab) {
    await tab.open();
    await tab.paste(PUZZLE.slice(1));
    assert.match(await tab.text("#bad-text"), /80 cells/);
    await tab.paste(PUZZLE);
    assert.deepEqual([await tab.grid(), await tab.text("#bad-text")], [PUZZLE, ""]);
  },

  async "a puzzle with an unknown key can be checked without it, and is then not called solved"(
    tab,
  ) {
    await tab.open();
    await tab.paste(
      variant(4, { taxicab: true, killercage: [{ cells: ["R1C1", "R1C2"], value: 3 }] }),
    );
    assert.deepEqual(await mends(tab), ["Check the rest without “taxicab”"]);
    await tab.click("#mends button");
    await tab.fillIn({ r1c1: "4" });
    assert.match(await tab.text("#report-faults"), /cage at r1c1/);
    await tab.fillIn({ r1c1: "1" });
    assert.equal(await tab.text("#report-badge"), "Undecided");
    assert.match(await tab.text("#report-unchecked"), /“taxicab”/);
  },

  async "so can a link to the site with an unknown field"(tab) {
    await tab.open(`#cells=${SOLUTION}&taxicab=1`);
    await tab.click("#mend-link");
    await tab.reload();
    assert.deepEqual([await tab.grid(), await tab.text("#report-badge")], [SOLUTION, "Undecided"]);
  },

  async "the list of sizes follows a pasted board"(tab) {
    await tab.open();
    for (const size of [6, 14, 9]) {
      await tab.paste(size === 14 ? variant(size, {}) : "1".padEnd(size * size, "."));
      assert.deepEqual(await tab.all("#size", "value"), [String(size)]);
    }
  },
};
