// Chinese is whole, and remembered.

import assert from "node:assert/strict";

import { PUZZLE, SOLUTION, fileText } from "../boards.js";

const languageOf = async (tab) => (await tab.all("html", "lang"))[0];

export default {
  async "a refusal, a broken clue and a reason are in Chinese"(tab) {
    await tab.open("#lang=zh");
    await tab.paste(PUZZLE.slice(1));
    assert.equal(
      await tab.text("#bad-text"),
      "盘面保持不变：第 1 行：共 80 格，而一个盘面应有 81 格",
    );
    await tab.paste(fileText("examples/variants/killer.json"));
    await tab.fillIn({ r1c2: "2", r1c3: "5" });
    assert.equal(await tab.text("#report-faults"), "r1c2 处的杀手框的和是 7，而不是 4");
    await tab.click("#why");
    assert.match(
      await tab.text("#guide"),
      /r1c2 处的杀手框要求和为 4，于是 r1c2 和 r1c3 只剩 1 或 3。/,
    );
  },

  async "the language lasts through a reload, Back, and a new visit"(tab) {
    await tab.open(`#cells=${PUZZLE}`);
    await tab.follow(`#cells=${SOLUTION}`);
    await tab.until(() => tab.grid(), SOLUTION);
    await tab.click("#language");
    await tab.reload();
    assert.equal(await languageOf(tab), "zh-Hans");
    await tab.driver.navigate().back();
    await tab.until(() => tab.grid(), PUZZLE);
    assert.equal(await languageOf(tab), "zh-Hans");
    await tab.run(() => sessionStorage.clear());
    await tab.open();
    assert.equal(await languageOf(tab), "zh-Hans");
  },

  async "a language that is chosen in the scan lasts on the way back"(tab) {
    await tab.open(`#cells=${PUZZLE}&lang=zh`);
    await tab.click("#watch");
    await tab.click("#language");
    await tab.driver.navigate().back();
    await tab.until(() => tab.shows("#checker"));
    assert.equal(await languageOf(tab), "en");
  },
};
