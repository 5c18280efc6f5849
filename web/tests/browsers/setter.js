// What a setter can do on the page.

import assert from "node:assert/strict";

const solutionsOf = (tab) =>
  tab.run(() =>
    [...document.querySelectorAll("#solution table")].map((table) =>
      [...table.querySelectorAll("[data-cell]")].map((cell) => cell.textContent).join(""),
    ),
  );

export default {
  async "each rule that needs no drawing can be turned on and off"(tab) {
    const broken = {
      "diagonal-": "1..............1",
      "diagonal+": "...1........1...",
      antiknight: "..1.1...........",
      antiking: ".1....1.........",
      nonconsecutive: "34..............",
      disjointgroups: "1.........1.....",
    };
    for (const [rule, cells] of Object.entries(broken)) {
      await tab.open(`#cells=${cells}`);
      await tab.click(`#switches [value='${rule}']`);
      await tab.reload();
      assert.equal(await tab.text("#report-badge"), "Invalid", rule);
      await tab.click(`#switches [value='${rule}']:checked`);
      assert.equal(await tab.text("#report-badge"), "Valid", rule);
    }
  },

  async "jigsaw regions are typed, and taken only once each has its cells"(tab) {
    await tab.open("#cells=..1.1...........");
    await tab.click("#switches [value='diagonal-']");
    await tab.click("#draw-regions");
    await tab.keys("111");
    assert.match(await tab.text("#regions-fault"), /region at r1c1 has 5 cells/);
    assert.deepEqual(await tab.all("#regions-done", "aria-disabled"), ["true"]);
    await tab.keys("212");
    await tab.click("#regions-done");
    await tab.reload();
    assert.equal(await tab.text("#report-faults"), "1 appears twice in region 1 (r1c3, r2c1)");
    await tab.click("#use-boxes");
    assert.deepEqual(await tab.all("#report-badge, #legend b"), ["Valid", "Falling diagonal"]);
  },

  async "Undo takes back one cell of the regions, and nothing else loses them"(tab) {
    await tab.open("#givens=1...............");
    await tab.click("#draw-regions");
    await tab.keys("34");
    await tab.withControl("z");
    await tab.click("#switches [value=antiking]");
    assert.deepEqual([await tab.grid(), await tab.shows("#hint")], ["3122112233443344", false]);
    await tab.click("#regions-cancel");
    assert.equal(await tab.grid(), "1...............");
    await tab.click("#undo");
    assert.equal(await tab.grid(), "3122112233443344");
  },

  async "a region is dragged over other cells"(tab) {
    await tab.open("#cells=................");
    await tab.click("#draw-regions");
    const [from, to] = ["r1c2", "r1c3"].map((name) => tab.find(`#grid [data-cell=${name}]`));
    await tab.driver
      .actions()
      .move({ origin: from })
      .press()
      .move({ origin: to })
      .release()
      .perform();
    assert.equal(await tab.grid(), "1112112233443344");
  },

  async "of several solutions two are shown, with the cells where they differ"(tab) {
    await tab.open("#cells=12343412.1.3.3.1");
    await tab.click("#reveal");
    assert.deepEqual((await solutionsOf(tab)).sort(), ["1234341221434321", "1234341241232341"]);
    assert.equal(await tab.text("#solution p"), "They differ in 4 cells: r3c1, r3c3, r4c1, r4c3.");
    assert.equal(await tab.count("#solution .differs"), 8);
  },

  async "the first solution on show has the entries that are right, and follows them"(tab) {
    await tab.open("#givens=12343412.1.3.3.1");
    await tab.click("#reveal");
    for (const [digit, solution] of [
      ["2", "1234341221434321"],
      ["4", "1234341241232341"],
    ]) {
      await tab.fillIn({ r3c1: digit, r4c3: "1" });
      await tab.until(async () => (await solutionsOf(tab))[0], solution);
      assert.equal((await solutionsOf(tab)).length, 2);
    }
  },
};
