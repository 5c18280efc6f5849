// The WebAssembly, which is unpacked and compiled at the first call.

import { inflateSync } from "fflate";

import { Checked, Classic, initSync } from "../build/package/binding.js";
import deflated from "../build/package/binding_bg.wasm";
import { gatherClassic } from "./classic.js";

/** @import { Options } from "./index.js" */

/** @type {{ memory: WebAssembly.Memory, classic: Classic } | undefined} */
let running;

/** A view of `classic`. It becomes empty when the memory grows. */
let classicSymbols = new Uint8Array();

function start() {
  running ??= {
    memory: initSync({ module: inflateSync(deflated) }).memory,
    classic: Classic.empty(),
  };
  return running;
}

/**
 * The verdict on a classic board that needs no reading. Anything else gets none.
 * @param {unknown} board
 */
export function classicVerdict(board) {
  const { memory, classic } = start();
  if (classicSymbols.length === 0)
    classicSymbols = new Uint8Array(memory.buffer, classic.address(), 81);
  return gatherClassic(board, classicSymbols) ? classic.isValid() : undefined;
}

/**
 * Reads a board, lends it to `use`, and frees it.
 * @template Result
 * @param {unknown} input
 * @param {Options} options
 * @param {(board: Checked) => Result} use
 */
export function withBoard(input, { box, regions, diagonal = false, symbols, offset = 0 }, use) {
  start();
  const board = new Checked(input, Uint32Array.from(box ?? []), regions, diagonal, symbols, offset);
  try {
    return use(board);
  } finally {
    board.free();
  }
}
