// The site by keyboard alone, through a screen reader, and through an input method.

import assert from "node:assert/strict";

import { Key } from "selenium-webdriver";

import { PUZZLE } from "../boards.js";

async function tabTo(tab, id) {
  for (let presses = 0; presses < 40 && (await tab.focus()) !== id; presses++)
    await tab.keys(Key.TAB);
  assert.equal(await tab.focus(), id);
}

export default {
  async "a keyboard alone enters a puzzle, locks it, errs, asks why, and takes a hint"(tab) {
    await tab.open();
    await tab.keys(PUZZLE);
    await tabTo(tab, "lock");
    await tab.keys(Key.ENTER, Key.ARROW_RIGHT, Key.ARROW_RIGHT, Key.ARROW_RIGHT, "2");
    await tabTo(tab, "why");
    await tab.keys(Key.ENTER);
    await tab.keys(Key.ENTER, Key.ENTER, Key.ENTER);
    assert.deepEqual([await tab.grid(), await tab.focus()], [PUZZLE, "r1c4"]);

    await tab.keys("?");
    assert.deepEqual(
      [await tab.text("#guide"), await tab.focus()],
      ["Look at box 2.", "guide-next"],
    );
    await tab.keys(Key.ESCAPE);
    assert.deepEqual([await tab.shows("#guide"), await tab.focus()], [false, "r1c4"]);
  },

  async "a screen reader is told the verdict, each page of a reason, and what each cell shows"(
    tab,
  ) {
    await tab.open(`#givens=${PUZZLE}`);
    await tab.run(() => {
      window.told = [];
      for (const region of document.querySelectorAll("#checker [aria-live]")) {
        const observer = new MutationObserver(() => window.told.push(region.textContent));
        observer.observe(region, { subtree: true, childList: true, characterData: true });
      }
    });
    const told = async () => (await tab.run(() => window.told.splice(0))).join("\n");
    const nameOf = async (selector) =>
      (await tab.find(selector).getAccessibleName()).replace(/\s+/g, " ").trim();

    await tab.fillIn({ r1c4: "2" });
    assert.match(await told(), /1 entry is wrong: r1c4/);
    assert.equal(await nameOf("#why"), "Why is r1c4 wrong?");
    await tab.keys(Key.ARROW_LEFT, Key.ARROW_RIGHT);
    assert.equal(await told(), "");
    await tab.click("#why");
    assert.match(await told(), /r1c6 is the only place for 8 in box 2/);
    assert.match(await tab.text("#grid [data-cell=r1c6]"), /^8 placed, +part of the step$/);
    assert.deepEqual(
      [await nameOf("#guide-back"), await nameOf("#guide-close")],
      ["Previous", "Close"],
    );
  },

  async "an input method's keys fill cells, and its text is read once it is whole"(tab) {
    await tab.open("#cells=................");
    await tab.click("#grid [data-cell=r1c1]");
    await tab.run(() => {
      const keys = [
        { key: "１" },
        { key: "。" },
        { key: "Process", code: "Digit3" },
        { key: "Process", code: "Space" },
        { key: "Process", code: "Numpad4" },
      ];
      for (const key of keys)
        document.activeElement.dispatchEvent(
          new KeyboardEvent("keydown", { ...key, bubbles: true }),
        );
    });
    assert.equal(await tab.grid(), "1.3.4...........");

    await tab.click("#text");
    await tab.run(() => {
      const field = document.activeElement;
      field.dispatchEvent(
        new KeyboardEvent("keydown", {
          key: "Process",
          code: "Digit2",
          isComposing: true,
          bubbles: true,
        }),
      );
      field.value = "４３２１。。。。。。。。。。。。";
      field.dispatchEvent(
        new InputEvent("input", { inputType: "insertCompositionText", isComposing: true }),
      );
    });
    assert.equal(await tab.grid(), "1.3.4...........");
    await tab.click("#read");
    assert.equal(await tab.grid(), "4321............");
  },
};
