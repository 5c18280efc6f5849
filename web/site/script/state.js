// All that the checker knows. A control changes it, and a change draws the page.

import { examine } from "./binding/calls.js";
import { EMPTY } from "./game/link.js";
import { Timeline } from "./game/timeline.js";

/** @import * as Binding from "./binding/types.js" */

/**
 * @typedef {object} Position What Undo brings back.
 * @property {Binding.Sheet} sheet
 * @property {Binding.Sheet | null} replaced What a paste took away, if it may belong with the sheet.
 * @property {number[] | null} regions A label for each cell, while regions are being drawn.
 */

/**
 * @typedef {object} Guide A reason or a hint that is being read.
 * @property {string | null} cell That of the wrong entry, or null for a hint.
 * @property {Binding.GuideStep[] | "pending" | null} steps
 * @property {number} page
 */

/**
 * @typedef {object} Paste The last text that was given.
 * @property {string} text
 * @property {Binding.Mend[]} mends Those that have been chosen for it.
 * @property {Binding.Pasted | "pending"} pasted
 */

/**
 * @typedef {object} Rest
 * @property {Timeline<Position>} timeline
 * @property {Binding.Examined} examined
 * @property {Binding.Examined | null} asAttempt The same under a puzzle that the board has replaced.
 * @property {number} selected The place of a cell, row by row.
 * @property {boolean} hasMovedOn Whether typing, and no arrow or click, took the cursor there.
 * @property {string} figure The last key, while it may be the first figure of a number such as 12.
 * @property {Binding.Counted | "pending"} searched The solutions of the locked givens, or else of the board.
 * @property {Binding.Difficulty | null} difficulty
 * @property {string[] | "pending" | null} mistakes Null without locked givens, or if they cannot be told.
 * @property {Binding.Solutions | "pending" | null} solutions Null until they are asked for.
 * @property {Guide | null} guide
 * @property {Binding.Phrase | null} badRules Why a setter's change was refused.
 * @property {Paste | null} paste
 * @property {Binding.Refusal | null} badLink Why the address holds no board.
 */

/** @typedef {Position & Rest} State */

/** @type {Position} */
const START = { sheet: EMPTY, replaced: null, regions: null };

/** @type {Readonly<State>} */
export let state = {
  ...START,
  timeline: new Timeline([START]),
  examined: examine(EMPTY),
  asAttempt: null,
  selected: 0,
  hasMovedOn: false,
  figure: "",
  searched: "pending",
  difficulty: null,
  mistakes: null,
  solutions: null,
  guide: null,
  badRules: null,
  paste: null,
  badLink: null,
};

let listener = () => {};

/** @param {() => void} draw */
export function onState(draw) {
  listener = draw;
}

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  listener();
}
