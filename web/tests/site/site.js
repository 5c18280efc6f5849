// Opens the site from a folder of a server, and works it as a user would.

import { readFileSync } from "node:fs";
import { after } from "node:test";

import { SITE } from "../browser.js";
import { visit } from "../harness.js";
import { host } from "../host.js";

export { PUZZLE, SOLUTION, fileText } from "../boards.js";

const server = await host({ "/any/old/folder/": readFileSync(SITE) });
after(server.close);

export const openSite = (t, options) => visit(t, `${server.origin}/any/old/folder/`, options);

/** Goes to another address in the same tab, as a link or the address bar does. */
export const goTo = (page, hash) =>
  page.evaluate((hash) => {
    location.hash = hash;
    return new Promise((done) => addEventListener("hashchange", () => done(), { once: true }));
  }, hash);

export const cell = (page, name) => page.locator(`#grid [data-cell=${name}]`);

export async function fillIn(page, entries) {
  for (const [name, key] of Object.entries(entries)) {
    await cell(page, name).click();
    await page.keyboard.press(key);
  }
}

export async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
  await reading(page);
}

export const reading = (page) => page.waitForSelector("#read:not([aria-busy])");

/** The grid as a line, with a dot for a blank. */
export const gridText = (page) =>
  page.$$eval("#grid .digit", (digits) => digits.map((digit) => digit.textContent || ".").join(""));

export const marked = (page, selector) =>
  page.$$eval(`#grid ${selector}`, (cells) => cells.map((found) => found.dataset.cell));

/** The cells of the solutions on show, once they have been found. */
export async function solutionText(page) {
  await page.waitForSelector("#solution [aria-busy]", { state: "detached" });
  return (await page.locator("#solution [data-cell]").allTextContents()).join("");
}

/** The parts of the verdict, once no search is going on. */
export async function report(page) {
  await page.waitForSelector("#report [aria-busy]", { state: "detached" });
  return page.$$eval("#report > :not([hidden])", (parts) =>
    Object.fromEntries(parts.map(({ id, innerText }) => [id.replace("report-", ""), innerText])),
  );
}
