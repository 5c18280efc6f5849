// The WebAssembly. Every verdict on the site comes from here, or from the same module in a worker.

import { inflateSync } from "fflate";

import * as binding from "../../../build/site/binding.js";
import deflated from "../../../build/site/binding_bg.wasm";

/** @import { Recording } from "../page.js" */
/** @import { Change, Examined, Phrase, Sheet } from "./types.js" */

export const compiled = new WebAssembly.Module(inflateSync(deflated));
binding.initSync({ module: compiled });

/**
 * Until a search has given the `solution`, a board with unchecked rules may be undecided for want of it.
 * @type {(sheet: Sheet, solution?: number[] | null) => Examined}
 */
export const examine = (sheet, solution) =>
  JSON.parse(binding.examine(JSON.stringify(sheet), solution && Uint8Array.from(solution)));

/** @type {(sheet: Sheet) => Recording} */
export const record = (sheet) => JSON.parse(binding.record(JSON.stringify(sheet)));

/** @type {(size: number) => Sheet} */
export const blank = (size) => JSON.parse(binding.blank(size));

/** @type {(sheet: Sheet, change: Change) => Sheet} */
export const amend = (sheet, change) => ({
  ...sheet,
  ...JSON.parse(binding.amend(JSON.stringify(sheet), JSON.stringify(change))),
});

/**
 * Why one of them threw. Anything else that was thrown is a bug, and is thrown again.
 * @param {unknown} thrown
 * @returns {Phrase}
 */
export function causeOf(thrown) {
  if (typeof thrown !== "string") throw thrown;
  return JSON.parse(thrown);
}
