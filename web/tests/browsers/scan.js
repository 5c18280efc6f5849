// The view of the scan, and the ways in and out of it.

import assert from "node:assert/strict";

import { Key } from "selenium-webdriver";

import { PUZZLE, SOLUTION, fileText } from "../boards.js";

const scanned = async (tab) =>
  (await tab.all("#board .digit")).map((digit) => digit || ".").join("");

const isInScan = (tab) => tab.run(() => location.hash.includes("step="));

async function leave(tab, how) {
  await how();
  await tab.until(async () => [await tab.shows("#checker"), await isInScan(tab)], [true, false]);
}

export default {
  async "copied code is the file, with its indentation"(tab) {
    for (const [language, file] of [
      ["python", "py"],
      ["go", "go"],
    ]) {
      await tab.open(`#cells=${PUZZLE}&step=2&code=${language}`);
      await tab.run(() =>
        getSelection().selectAllChildren(document.querySelector("#listing code")),
      );
      await tab.withControl("c");
      await tab.run(() =>
        document.body
          .appendChild(Object.assign(document.createElement("textarea"), { id: "editor" }))
          .focus(),
      );
      await tab.withControl("v");
      const [copied] = await tab.all("#editor", "value");
      assert.equal(
        copied.trimEnd(),
        fileText(`crates/gridlint-lab/languages/${language}/bitmask.${file}`).trimEnd(),
      );
    }
  },

  async "the C tab starts on one line"(tab) {
    await tab.open(`#cells=${PUZZLE}&step=1&code=c`);
    assert.deepEqual(await tab.all("#listing .ran"), [
      "    int rows[9] = {0}, cols[9] = {0}, boxes[9] = {0};",
    ]);
  },

  async "the code shows no values for a board whose symbols it cannot read"(tab) {
    for (const symbols of ["012345678", "ABCDEFGHI", "123456789"]) {
      await tab.open(`#cells=${PUZZLE}&symbols=${[...symbols].join(".")}&step=2`);
      const isPlain = symbols === "123456789";
      assert.deepEqual(
        await tab.all("#listing [data-value]", "data-value"),
        isPlain ? ["32", "0", "0"] : [],
      );
      assert.equal(await tab.shows("#caveat"), !isPlain);
      if (!isPlain) assert.match(await tab.text("#caveat"), RegExp(`takes ${symbols[0]} for 1`));
    }
  },

  async "edits and looks at the scan leave two entries in the history, both of the latest board"(
    tab,
  ) {
    await tab.open(`#cells=${SOLUTION}`);
    await tab.follow(`#cells=${PUZZLE}`);
    await tab.until(() => tab.grid(), PUZZLE);
    for (const entries of [{ r1c3: "4" }, { r1c4: "6" }]) {
      await tab.click("#watch");
      await leave(tab, () => tab.click("#leave"));
      await tab.fillIn(entries);
    }
    const edited = `5346${PUZZLE.slice(4)}`;
    await tab.driver.navigate().forward();
    await tab.until(() => tab.shows("#scan"));
    assert.equal(await scanned(tab), edited);
    await leave(tab, () => tab.driver.navigate().back());
    assert.equal(await tab.grid(), edited);
    await tab.driver.navigate().back();
    await tab.until(() => tab.grid(), SOLUTION);
  },

  async "the button and Back always leave a scan that plays at 16×"(tab) {
    await tab.open(`#cells=${SOLUTION}`);
    for (let round = 0; round < 8; round++) {
      await tab.click("#watch");
      await tab.run(() => (document.getElementById("speed").value = "16"));
      await tab.click("#play");
      // A write to the address would cancel a Back that is under way.
      const playing = await tab.run(() => location.hash);
      await tab.until(async () => Number((await tab.all("#seek", "value"))[0]) > 3);
      assert.equal(await tab.run(() => location.hash), playing);
      await leave(tab, () => (round % 2 ? tab.click("#leave") : tab.run(() => history.back())));
    }
  },

  async "a pause puts the step in the address"(tab) {
    await tab.open(`#cells=${SOLUTION}&step=1`);
    await tab.run(() => (document.getElementById("speed").value = "16"));
    await tab.keys(Key.SPACE);
    await tab.until(async () => Number((await tab.all("#seek", "value"))[0]) > 2);
    await tab.keys(Key.SPACE);
    const [step] = await tab.all("#seek", "value");
    await tab.until(() => tab.run(() => location.hash.split("step=")[1]), step);
  },

  async "at 320 px each button of the player is as wide as a finger"(tab) {
    await tab.open(`#cells=${PUZZLE}&step=1`, [320, 568]);
    const boxes = await tab.boxes("#player button");
    assert.equal(boxes.length, 5);
    assert.ok(
      boxes.every(({ width, height, right }) => width >= 44 && height >= 44 && right <= 320),
    );
  },
};
