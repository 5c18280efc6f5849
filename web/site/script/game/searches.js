// Keeps the workers on the board in hand. What they find goes into the state.

import { examine } from "../binding/calls.js";
import { Job } from "../binding/job.js";
import { state, update } from "../state.js";
import { asPlayed, hasEntries } from "./givens.js";

/** @import { Counted, Difficulty, Sheet, GuideStep, Solutions } from "../binding/types.js" */
/** @import { State } from "../state.js" */

/** @type {Counted} */
const UNDECIDED = { status: "undecided", solution: null, deadEnd: null };

/** The givens and the rules that `state.searched` is about. */
let searchedPuzzle = "";

let searchListener = () => {};

/** @type {Job<Counted>} */
const counting = new Job("search", (answer) => {
  const searched = answer ?? UNDECIDED;
  if (searched.status === "unique") rating.start(asPlayed(state.sheet));
  update({ searched, examined: examine(state.sheet, searched.solution) });
  searchListener();
});

/** @type {Job<Difficulty>} */
const rating = new Job("rate", (difficulty) => update({ difficulty }));

/** @type {Job<string[]>} */
const judging = new Job("mistakes", (mistakes) => update({ mistakes }));

/** @type {Job<Solutions>} */
const solving = new Job("solutions", (found) =>
  update({ solutions: found ?? { boards: [], differing: [] } }),
);

/** @type {Job<GuideStep[]>} */
const explaining = new Job("explain", (steps) =>
  update({ guide: state.guide && { ...state.guide, steps } }),
);

/** @param {() => void} listener Called when a search ends, which may decide the board. */
export function onSearched(listener) {
  searchListener = listener;
}

/**
 * Starts what a sheet needs, and gives what is known of it until then.
 * @param {Sheet} sheet
 * @returns {Pick<State, "searched" | "difficulty" | "mistakes" | "solutions" | "guide">}
 */
export function searchFor(sheet) {
  const task = asPlayed(sheet);
  const { givens, cells, rules, unchecked, ignored, solution } = task;
  const puzzle = JSON.stringify([givens ?? { cells }, rules, unchecked, ignored, solution]);
  const isNew = puzzle !== searchedPuzzle;
  searchedPuzzle = puzzle;
  for (const job of [judging, solving, explaining]) job.stop();
  if (isNew) {
    rating.stop();
    counting.start(task);
  }
  if (hasEntries(sheet)) judging.start(task);
  // The solution on show follows the entries.
  const solutions = isNew ? null : state.solutions;
  if (solutions) solving.start(task);
  return {
    searched: isNew ? "pending" : state.searched,
    difficulty: isNew ? null : state.difficulty,
    mistakes: hasEntries(sheet) ? "pending" : null,
    solutions,
    guide: null,
  };
}

export function turnSolutions() {
  if (state.solutions) solving.stop();
  else solving.start(asPlayed(state.sheet));
  update({ solutions: state.solutions ? null : "pending" });
}

/** @param {string | null} cell That of a wrong entry, or null for a hint. */
export function openGuide(cell) {
  explaining.start({ sheet: asPlayed(state.sheet), cell });
  update({ guide: { cell, steps: "pending", page: 0 } });
}

export function closeGuide() {
  explaining.stop();
  update({ guide: null });
}
