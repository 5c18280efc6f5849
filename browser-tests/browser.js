// Runs the gridlint binary, and opens what it writes in the Chromium that is installed.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

import { chromium } from "playwright-core";

export const LAB = new URL("../crates/gridlint-lab/", import.meta.url);

/** The fixed cases, each as 81 characters. */
export const CASES = readFileSync(new URL("cases.jsonl", LAB), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).flat().join(""));

/** What `gridlint trace` shows when it is given no board. */
export const EXAMPLE = CASES[1];

/** The standard output of `gridlint trace`. */
export function trace(args, output, cwd) {
  const binary = process.env.GRIDLINT;
  if (!binary) throw new Error("set GRIDLINT to the path of the gridlint binary");
  const options = { cwd, encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" };
  return execFileSync(resolve(binary), ["trace", ...args, "--output", output], options);
}

export function launch() {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error("there is no chromium on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
