// Runs the gridlint binary, and opens what it writes in the Chromium that is installed.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const LAB = new URL("../../crates/gridlint-lab/", import.meta.url);

/** The fixed cases, each as 81 characters. */
export const CASES = readFileSync(new URL("cases.jsonl", LAB), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).flat().join(""));

/** What `gridlint trace` shows when it is given no board. */
export const EXAMPLE = CASES[1];

export const SITE = new URL("../dist/site/index.html", import.meta.url);

/** The standard output of the command, which must not exit with status 2 unless it `mayFail`. */
export function gridlint(args, { mayFail = false, ...options } = {}) {
  const binary =
    process.env.GRIDLINT ?? fileURLToPath(new URL("../../target/debug/gridlint", import.meta.url));
  const run = spawnSync(resolve(binary), args, {
    encoding: "utf8",
    maxBuffer: Infinity,
    ...options,
  });
  if (run.error) throw new Error("run `cargo build`, or set GRIDLINT", { cause: run.error });
  if (run.status !== 0 && run.status !== 1 && !mayFail) throw new Error(run.stderr);
  return run.stdout;
}

/** What the command prints with `--output json`. */
export function records(args, options) {
  const lines = gridlint([...args, "--output", "json"], options)
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** The path of the first of these programs that is installed. */
export function installed(...names) {
  const path = process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
  if (!path) throw new Error(`there is no ${names[0]} on PATH`);
  return path;
}

export function launch() {
  const executablePath = installed("chromium", "chromium-browser");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
