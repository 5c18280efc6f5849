// The site in one tab of any engine, worked as a user would.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

import { By, Key } from "selenium-webdriver";

const PATIENCE = 30_000;

let visits = 0;

export class Tab {
  constructor(driver, origin) {
    Object.assign(this, { driver, origin });
  }

  /** No engine makes a window as narrow as a phone, so a page with a `size` lies in a frame. */
  async open(hash = "", size = null) {
    const site = `/site?visit=${(visits += 1)}${hash}`;
    await this.driver.get(this.origin + (size ? "/empty" : site));
    if (size) {
      const frame = await this.run(
        (src, [width, height]) => {
          const frame = Object.assign(document.createElement("iframe"), { src, width, height });
          frame.style.border = "0";
          document.body.append(frame);
          return new Promise((done) => frame.addEventListener("load", () => done(frame)));
        },
        site,
        size,
      );
      await this.driver.switchTo().frame(frame);
    }
    await this.#loaded();
  }

  /** Clicks a link to another board. WebKit's Back would skip an entry that a script had made. */
  async follow(hash) {
    await this.run((href) => {
      const link = Object.assign(document.createElement("a"), { id: "link", href, text: "link" });
      document.body.prepend(link);
    }, hash);
    await this.click("#link");
  }

  async reload() {
    await this.#assertNoError();
    await this.driver.navigate().refresh();
    await this.#loaded();
  }

  async #loaded() {
    await this.until(() => this.shows("#page"));
    await this.run(() => {
      window.errors = [];
      addEventListener("error", ({ message }) => window.errors.push(message));
    });
    await this.idle();
  }

  async #assertNoError() {
    assert.deepEqual(await this.run(() => window.errors ?? []), []);
  }

  /** Fails if the page has thrown, and leaves nothing for the next test. */
  async close() {
    await this.run(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
    await this.#assertNoError();
  }

  /** Runs a function in the page. */
  run(script, ...args) {
    return this.driver.executeScript(script, ...args);
  }

  /** Waits until `read` gives what is expected. */
  async until(read, expected = true) {
    for (const end = Date.now() + PATIENCE; ; await pause(20)) {
      try {
        return assert.deepEqual(await read(), expected);
      } catch (error) {
        if (Date.now() > end) throw error;
      }
    }
  }

  /** Waits until no worker is at work on anything that shows. */
  idle() {
    return this.until(() => this.count("#checker:not([hidden]) [aria-busy]"), 0);
  }

  find(selector) {
    return this.driver.findElement(By.css(selector));
  }

  async click(selector) {
    await this.run(
      (selector) => document.querySelector(selector).scrollIntoView({ block: "nearest" }),
      selector,
    );
    await this.find(selector).click();
    await this.idle();
  }

  /** Types at whatever has the focus. */
  async keys(...keys) {
    await this.driver
      .actions()
      .sendKeys(...keys)
      .perform();
    await this.idle();
  }

  async withControl(key) {
    await this.driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();
    await this.idle();
  }

  async fillIn(entries) {
    for (const [name, key] of Object.entries(entries)) {
      await this.click(`#grid [data-cell=${name}]`);
      await this.keys(key);
    }
  }

  /** Puts a text on the real clipboard, and leaves the focus on the page itself. */
  async copy(text) {
    await this.run((value) => {
      const field = Object.assign(document.createElement("textarea"), { id: "copied", value });
      document.body.append(field);
      field.focus();
      field.select();
    }, text);
    await this.withControl("c");
    await this.run(() => document.getElementById("copied").remove());
  }

  /** Pastes into the field, with the caret at its end. */
  async paste(text) {
    await this.copy(text);
    await this.click("#text");
    await this.withControl(Key.END);
    await this.withControl("v");
  }

  /** A property of each element that a selector finds. */
  all(selector, property = "textContent") {
    return this.run(
      (selector, property) =>
        [...document.querySelectorAll(selector)].map(
          (found) => found[property] ?? found.getAttribute(property),
        ),
      selector,
      property,
    );
  }

  async text(selector) {
    return (await this.all(selector)).join("\n");
  }

  async count(selector) {
    return (await this.all(selector, "tagName")).length;
  }

  shows(selector) {
    return this.run(
      (selector) => document.querySelector(selector)?.checkVisibility() ?? false,
      selector,
    );
  }

  /** The box of each element that a selector finds, within the window. */
  boxes(selector) {
    return this.run(
      (selector) =>
        [...document.querySelectorAll(selector)].map((found) => {
          const { left, top, right, bottom, width, height } = found.getBoundingClientRect();
          return { left, top, right, bottom, width, height };
        }),
      selector,
    );
  }

  /** The grid as a line, with a dot for a blank. */
  grid() {
    return this.run(() =>
      [...document.querySelectorAll("#grid [data-cell]")]
        .map((cell) => cell.querySelector(".digit")?.textContent || ".")
        .join(""),
    );
  }

  /** The names of the cells that a selector finds. */
  marked(selector) {
    return this.all(`#grid [data-cell]${selector}`, "data-cell");
  }

  /** The id or the cell that has the focus. */
  focus() {
    return this.run(() => document.activeElement.id || document.activeElement.dataset.cell);
  }
}
