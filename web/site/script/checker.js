// The WebAssembly. Every verdict on the site comes from here, or from the same module in a worker.

import { inflateSync } from "fflate";

import * as binding from "../../build/site/binding.js";
import deflated from "../../build/site/binding_bg.wasm";

/** @import { Conflict, Layout, Recording, Unit } from "./page.js" */

/**
 * @typedef {object} Sheet A board as the address holds it: see `binding/src/sheet.rs`.
 * @property {string} cells
 * @property {string | null} givens
 * @property {string | null} rules
 * @property {string | null} symbols
 * @property {string | null} unchecked
 * @property {string | null} ignored
 * @property {string | null} solution
 * @property {string | null} [unlocked] Set while typing changes the givens. The binding passes over it.
 */

/**
 * @typedef {object} Clue
 * @property {string} rule
 * @property {string[][]} groups
 * @property {number[]} numbers
 * @property {["top" | "bottom" | "left" | "right", index: number] | null} edge
 */

/** @typedef {{ rule: string, cells: string[], message: string }} Violation */

/**
 * @typedef {object} Faults
 * @property {string} board
 * @property {number[] | null} givens
 * @property {Clue[]} clues
 * @property {string[]} ruleNames
 * @property {Conflict[]} conflicts
 * @property {Violation[]} violations
 * @property {"valid" | "invalid" | "undecided"} status
 * @property {string[]} differing
 * @property {string[]} unchecked
 * @property {[name: string, prose: string][]} stated
 */

/** @typedef {Layout & Faults} Examined */

/**
 * @typedef {object} Searched
 * @property {"unique" | "ambiguous" | "unsolvable" | "undecided"} status
 * @property {number[] | null} solution
 * @property {{ cell: string } | { unit: Unit, digit: number } | null} deadEnd
 */

/** @typedef {{ boards: { line: number, field: string | null, sheet: Sheet }[], more: boolean }} Pasted */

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

/**
 * What one of them threw.
 * @param {unknown} error
 */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
