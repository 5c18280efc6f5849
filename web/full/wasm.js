// The WebAssembly with the jobs in it, which is unpacked and compiled at the first call.

import { inflateSync } from "fflate";

import { ask, explain, initSync, work } from "../build/full/binding.js";
import deflated from "../build/full/binding_bg.wasm";
import { checkOptions } from "../package/options.js";

const SWITCHES = ["mixedSizes", "inOrder", "mistakes", "reasons", "rate", "reward"];
const FILES = ["solutions", "against"];

/** @type {unknown} */
let running;

/**
 * Starts the module, and gives the options as the jobs take them.
 * @param {object | undefined} options
 * @param {string[]} more The names that only this function takes.
 */
function settingsOf(options, more) {
  running ??= initSync({ module: inflateSync(deflated) });
  /** @type {Record<string, any>} */
  const given = checkOptions(options, ["rules", "ignoreRules", "workLimit", ...more]);
  for (const name of more.filter((own) => given[own] !== undefined && !FILES.includes(own))) {
    const type = SWITCHES.includes(name) ? "boolean" : "string";
    const values = name === "groupBy" ? [given[name]].flat() : [given[name]];
    if (name === "origin") {
      if (![0, 1].includes(given[name])) throw new TypeError("the option origin must be 0 or 1");
    } else if (values.some((value) => typeof value !== type)) {
      throw new TypeError(`the option ${name} must be a ${type}`);
    }
  }
  const text = (/** @type {unknown} */ rule) =>
    typeof rule === "string" ? rule : JSON.stringify(rule);
  const all = {
    ...given,
    rules: [given.rules ?? []].flat().map(text),
    ignoreRules: [given.ignoreRules ?? []].flat(),
    groupBy: [given.groupBy ?? []].flat(),
    workLimit: given.workLimit && Math.min(given.workLimit, Number.MAX_SAFE_INTEGER),
    solutions: undefined,
    against: undefined,
  };
  const named = Object.entries(all).map(([name, value]) => [
    name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    value,
  ]);
  return JSON.stringify(Object.fromEntries(named));
}

/**
 * @param {unknown} contents
 * @param {string} name
 */
function bytesOf(contents, name) {
  if (contents instanceof Uint8Array) return contents;
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  throw new TypeError(`${name} must be what a file holds, as a string or a Uint8Array`);
}

/**
 * @param {string} question
 * @param {unknown} board
 * @param {object | undefined} options
 */
export function askOf(question, board, options, cell = "") {
  const settings = settingsOf(options, []);
  return JSON.parse(ask(question, board, settings, cell));
}

/**
 * @param {unknown} puzzle
 * @param {unknown} attempt
 * @param {object | undefined} options
 */
export function explanationOf(puzzle, attempt, options) {
  const settings = settingsOf(options, []);
  return JSON.parse(explain(puzzle, attempt, settings));
}

/**
 * @param {string} job
 * @param {unknown} first
 * @param {unknown} other
 * @param {Record<string, unknown> | undefined} options
 * @param {string[]} more
 */
export function runJob(job, first, other, options, more) {
  const settings = settingsOf(options, more);
  const optional = {
    [job === "score" ? "answers" : "against"]: other,
    solutions: options?.solutions,
  };
  const [second, solutions] = Object.entries(optional).map(([name, contents]) =>
    contents === undefined || contents === null ? undefined : bytesOf(contents, name),
  );
  return JSON.parse(work(job, bytesOf(first, "the first argument"), second, solutions, settings));
}
