// The WebAssembly, which is unpacked and compiled at the first call.

import { inflateSync } from "fflate";

import { Checked, initSync, isClassicValid } from "../build/package/binding.js";
import deflated from "../build/package/binding_bg.wasm";

/** @import { Options } from "./index.js" */

let isReady = false;

function prepare() {
  if (isReady) return;
  initSync({ module: inflateSync(deflated) });
  isReady = true;
}

/** @param {Uint8Array} values */
export function classicVerdict(values) {
  prepare();
  return isClassicValid(values);
}

/**
 * Reads a board, lends it to `use`, and frees it.
 * @template Result
 * @param {string} text
 * @param {Options} options
 * @param {(board: Checked) => Result} use
 */
export function withBoard(text, { box, regions, diagonal = false, symbols, offset = 0 }, use) {
  prepare();
  const board = new Checked(text, Uint32Array.from(box ?? []), regions, diagonal, symbols, offset);
  try {
    return use(board);
  } finally {
    board.free();
  }
}
