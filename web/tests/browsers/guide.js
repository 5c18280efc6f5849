// Reasons, hints and the rating.

import assert from "node:assert/strict";

import { PUZZLE, SOLUTION, fileText, variant } from "../boards.js";
import { records } from "../browser.js";

/** It takes an X-wing. */
const STUCK = "....7..5.1..5...62.29..1..33.4.......8.2.5..7....4........2....4...6.53....8.4.1.";

/** No technique gets a first digit. */
const HARDEST = "100007090030020008009600500005300900010080002600004000300000010041000007007000300";

/** What the guide says on each page, from this one to its last. */
async function readOn(tab) {
  const pages = [await tab.text("#guide p:first-child")];
  while (!/it( in)?$/.test(await tab.text("#guide-next"))) {
    await tab.click("#guide-next");
    pages.push(await tab.text("#guide p:first-child"));
  }
  return pages;
}

const withoutName = (page) => page.replace(/^[\w -]+: /, "");

export default {
  async "a wrong entry offers its reason, a step at a time, as the command gives it"(tab) {
    await tab.open(`#givens=${PUZZLE}`);
    assert.equal(await tab.shows("#why"), false);
    await tab.fillIn({ r1c4: "2" });
    await tab.click("#why");
    assert.deepEqual(await tab.marked(".asked"), ["r1c4"]);
    assert.equal((await tab.marked(".area")).length, 9);
    assert.deepEqual(await tab.marked(":has([data-role=placed])"), ["r1c6"]);
    assert.deepEqual(await tab.marked(".blocker"), ["r3c3", "r5c4"]);

    const [{ mistakes }] = records(["explain", PUZZLE, `53.2${PUZZLE.slice(4)}`]);
    const expected = [...mistakes[0].steps, mistakes[0]].map(({ text }) => text);
    assert.deepEqual((await readOn(tab)).map(withoutName), expected);
    assert.deepEqual(await tab.marked(":has([data-role=removed])"), ["r1c4"]);
    await tab.click("#guide-next");
    assert.equal(await tab.grid(), PUZZLE);
  },

  async "a reason builds on the entries that are right, unless it repeats one of them"(tab) {
    const nearly = `53.2${SOLUTION.slice(4)}`;
    await tab.open(`#givens=${PUZZLE}&cells=${nearly}`);
    await tab.click("#why");
    assert.match(await tab.text("#guide"), /Entries that this does not rest on are hidden/);
    assert.equal(await tab.grid(), PUZZLE);

    await tab.open(`#givens=${PUZZLE}&cells=53.278${PUZZLE.slice(6)}`);
    await tab.click("#why");
    assert.ok((await readOn(tab)).every((page) => !page.includes("r1c6")));
  },

  async "a reason keeps the cell's own digit back, if one about as short can"(tab) {
    const [givens, cells] = ["puzzle", "attempt"].map((name) =>
      fileText(`examples/logic/${name}.txt`).replace(/\s/g, ""),
    );
    await tab.open(`#givens=${givens}&cells=${cells}`);
    await tab.click("#why");
    assert.match((await readOn(tab)).at(-1), /^r1c9 cannot be 2, because r1c1 is 2/);
  },

  async "a long hint can be skipped to its last step"(tab) {
    await tab.open();
    await tab.paste(fileText("examples/variants/killer.json"));
    await tab.click("#hint");
    await tab.click("#guide-skip");
    assert.match(await tab.text("#guide-title"), /^Hint \((\d+)\/\1\)$/);
    assert.deepEqual([(await readOn(tab)).length, await tab.shows("#guide-skip")], [3, false]);
  },

  async "a hint gives where to look, then the technique, then the step"(tab) {
    await tab.open(`#givens=${PUZZLE}`);
    await tab.click("#hint");
    for (const said of [/^Look at box 2\.$/, /^Hidden single: A digit has only one place/]) {
      assert.match(await tab.text("#guide"), said);
      assert.deepEqual(
        [await tab.grid(), await tab.count("#grid :is(.marks, .pattern, .blocker)")],
        [PUZZLE, 0],
      );
      await tab.click("#guide-next");
    }
    assert.equal(await tab.text("#guide"), "Hidden single: r1c6 is the only place for 8 in box 2.");
    assert.deepEqual(await tab.marked(":has(.marks)"), ["r1c6"]);
    await tab.click("#guide-next");
    assert.equal(await tab.grid(), `53..78${PUZZLE.slice(6)}`);
  },

  async "a pattern is drawn with its candidates, and with those that it removes"(tab) {
    const [{ steps }] = records(["explain", STUCK]);
    const cells = [...STUCK];
    const before = steps.slice(
      0,
      steps.findIndex(({ technique }) => technique === "X-wing"),
    );
    for (const { cell, digit } of before.flatMap(({ placed }) => placed))
      cells[9 * (cell[1] - 1) + (cell[3] - 1)] = digit;
    const step = records(["explain", STUCK, cells.join("")])[0].next[0];

    await tab.open(`#givens=${STUCK}&cells=${cells.join("")}`);
    for (const button of ["#hint", "#guide-next", "#guide-next"]) await tab.click(button);
    assert.equal(withoutName(await tab.text("#guide")), step.text);
    assert.deepEqual(await tab.marked(".pattern"), step.cells);
    const losers = [...new Set(step.removed.map(({ cell }) => cell))];
    assert.ok(losers.length > 0);
    assert.deepEqual(await tab.marked(":has([data-role=removed])"), losers);
    assert.deepEqual(
      await tab.marked(":has(.marks)"),
      [...new Set([...step.cells, ...losers])].sort(),
    );
  },

  async "past all techniques a hint still gives one digit, and the rating says so"(tab) {
    await tab.open(`#givens=${HARDEST}`);
    await tab.until(() => tab.text("#rating"), "Extreme: rated 9.0 or more.");
    await tab.click("#hint");
    assert.match((await readOn(tab))[1], /No technique/);
    await tab.click("#guide-next");
    assert.equal(await tab.text("#report-mistakes"), "None of your entries is wrong.");
  },

  async "the rating is the command's, in words too"(tab) {
    for (const [givens, grade] of [
      [PUZZLE, "Easy"],
      [STUCK, "Hard"],
    ]) {
      const [{ rating, technique }] = records(["rate", givens]);
      await tab.open(`#givens=${givens}`);
      await tab.until(
        () => tab.text("#rating"),
        `${grade}: rated ${rating.toFixed(1)}. Hardest step: ${technique}.`,
      );
    }
  },

  async "typing goes on while a search and a hint are at work"(tab) {
    await tab.open();
    // No search settles this one within its work limit.
    const seen = await tab.run(
      async (text) => {
        const byId = (id) => document.getElementById(id);
        byId("text").value = text;
        byId("read").click();
        while (byId("hint").hidden) await new Promise((done) => setTimeout(done));
        byId("hint").click();
        const thinking = byId("guide").textContent;
        document.dispatchEvent(new KeyboardEvent("keydown", { key: "5" }));
        return [
          thinking,
          document.querySelector("#grid .digit").textContent,
          byId("report-solutions").textContent,
        ];
      },
      variant(16, { antiknight: true, antiking: true, nonconsecutive: true }),
    );
    assert.deepEqual(seen, ["Working it out…", "5", "Counting solutions…"]);
  },

  async "a classic is entered and solved on a phone, with a mistake on the way"(tab) {
    // A tap through WebDriver is slow, so the long runs of them are made in the page.
    const tap = (selectors) =>
      tab.run((all) => all.forEach((one) => document.querySelector(one).click()), selectors);
    const keyFor = (cell) => (cell === "." ? "#skip" : `#keypad [value='${cell}']`);
    await tab.open("", [360, 640]);
    await tap([...PUZZLE].map(keyFor));
    for (const next of ["#lock", "#grid [data-cell=r1c4]", keyFor(2), "#why"])
      await tab.click(next);
    assert.match((await readOn(tab)).at(-1), /^r1c4 cannot be 2/);
    await tab.click("#guide-next");
    await tap([...SOLUTION].flatMap((cell, at) => [`#grid [data-place='${at}']`, keyFor(cell)]));
    await tab.until(() => tab.text("#report-badge"), "Solved");
  },

  async "a killer is solved on a phone from its hints, with a mistake on the way"(tab) {
    await tab.open("", [375, 553]);
    await tab.paste(fileText("examples/variants/killer.json"));
    await tab.click("#grid [data-cell=r1c2]");
    await tab.click("#keypad [value='5']");
    await tab.click("#why");
    assert.match((await readOn(tab)).join(" "), /cage at r1c2 must sum to 4.*r1c2 cannot be 5/);
    await tab.click("#guide-next");
    await tab.run(async () => {
      const byId = (id) => document.getElementById(id);
      while (!byId("hint").hidden) {
        byId(byId("guide-panel").hidden ? "hint" : "guide-next").click();
        if (document.querySelector("[aria-busy]")) await new Promise((done) => setTimeout(done));
      }
    });
    await tab.idle();
    assert.equal(await tab.text("#report-badge"), "Solved");
  },
};
