// Starts Chromium, Firefox or WebKit through WebDriver, which is the one protocol that all three speak.

import { spawn } from "node:child_process";
import { once } from "node:events";

import { WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

import { installed } from "../browser.js";

const CHROMIUM_FLAGS = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  // It will not start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/** The command that starts each driver, and what to ask of it. */
export const ENGINES = {
  Chromium: () => ({
    command: [installed("chromedriver")],
    wishes: {
      "goog:chromeOptions": {
        binary: installed("chromium", "chromium-browser"),
        args: CHROMIUM_FLAGS,
      },
    },
  }),
  Firefox: () => ({
    command: [installed("geckodriver")],
    wishes: {
      "moz:firefoxOptions": { binary: installed("firefox", "firefox-esr"), args: ["-headless"] },
    },
  }),
  // It has no headless mode, so it gets a screen of its own.
  WebKit: () => ({
    command: [
      installed("xvfb-run"),
      "--auto-servernum",
      "--server-args=-screen 0 1400x1100x24",
      installed("WebKitWebDriver"),
    ],
    wishes: {},
  }),
};

/** A driver for a new window of this engine, and the way to end it. */
export async function start(engine) {
  const [{ command, wishes }, port] = [ENGINES[engine](), await findFreePort("127.0.0.1")];
  const env = { ...process.env, LANG: "C.UTF-8", LANGUAGE: "en_US" };
  const [program, ...args] = [...command, `--port=${port}`];
  const server = spawn(program, args, { env, stdio: "ignore", detached: true });
  const ended = once(server, "exit");
  const kill = () => process.kill(-server.pid) && ended;
  try {
    const address = `http://127.0.0.1:${port}`;
    await waitForServer(address, 60_000);
    const driver = WebDriver.createSession(new Executor(new HttpClient(address)), wishes);
    await driver.manage().window().setRect({ width: 1300, height: 1050 });
    return { driver, stop: () => driver.quit().finally(kill) };
  } catch (error) {
    await kill();
    throw error;
  }
}
