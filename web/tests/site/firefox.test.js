// One walk through the site in Firefox. Playwright drives only its own build, so this is Puppeteer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { CASES, SITE, installed } from "../browser.js";
import { host } from "../host.js";

test("Firefox checks, solves, scans and keeps a board", async (t) => {
  const server = await host({ "/folder/": readFileSync(SITE) });
  t.after(server.close);
  const executablePath = installed("firefox", "firefox-esr");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  t.after(() => browser.close());
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(error));
  const says = (id, text) =>
    page.waitForFunction(
      (id, text) => document.getElementById(id).innerText.includes(text),
      {},
      id,
      text,
    );

  await page.setViewport({ width: 1280, height: 900 });
  await page.goto(`${server.origin}/folder/#lang=en`);
  await page.type("#text", CASES[0]);
  await page.click("#read");
  await says("report", "one solution");
  await page.click("#lock");
  await page.click("#grid [data-cell=r1c3]");
  await page.keyboard.press("5");
  await says("report", "5 appears twice in row 1 (r1c1, r1c3)");
  await says("report", "1 entry is wrong: r1c3");
  await page.click("#watch");
  await says("position", "Step 1 of 4");
  await page.click("#tab-rust");
  await page.keyboard.press("End");
  await says("sentence", "the board is invalid");
  await page.click("#leave");
  await page.waitForSelector("#checker:not([hidden])");
  await page.click("#grid [data-cell=r1c3]");
  await page.keyboard.type(`${"12".repeat(20)}4`);
  await page.reload();
  await says("report", "None of your entries is wrong");
  assert.deepEqual(errors, []);
});
