// Runs each test of this folder in Chromium, Firefox and WebKit.

import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";

import { SITE } from "../browser.js";
import { host } from "../host.js";
import access from "./access.js";
import chinese from "./chinese.js";
import drawing from "./drawing.js";
import { ENGINES, start } from "./engines.js";
import entry from "./entry.js";
import guide from "./guide.js";
import refusals from "./refusals.js";
import scan from "./scan.js";
import setter from "./setter.js";
import { Tab } from "./tab.js";

const TESTS = {
  ...guide,
  ...entry,
  ...refusals,
  ...drawing,
  ...setter,
  ...chinese,
  ...scan,
  ...access,
};

const server = await host({ "/site": readFileSync(SITE), "/empty": "<body style='margin: 0'>" });
after(server.close);

for (const engine of Object.keys(ENGINES)) {
  describe(engine, () => {
    let browser;
    before(async () => (browser = await start(engine)));
    after(() => browser?.stop());
    for (const [name, run] of Object.entries(TESTS)) {
      test(name, async (t) => {
        const tab = new Tab(browser.driver, server.origin);
        t.after(() => tab.close());
        await run(tab);
      });
    }
  });
}
