// The board in hand, and all that is known about it. Everything in the checker is drawn from here.

import { examine } from "./checker.js";
import { isFixed, isLocked, textOf, withDigit } from "./givens.js";
import { EMPTY, fieldsFor, isSame, sheetIn } from "./link.js";
import { allFields, setFields } from "./page.js";
import { Job } from "./job.js";
import { pairIn } from "./pairing.js";
import { Timeline } from "./timeline.js";

/** @import { Examined, Searched, Sheet } from "./checker.js" */

/**
 * @typedef {object} Position What Undo brings back.
 * @property {Sheet} sheet
 * @property {Sheet | null} replaced What a paste took away, if it may belong with the sheet.
 */

/** @typedef {Position & Findings} Game */

/**
 * @typedef {object} Findings
 * @property {Examined} examined
 * @property {Searched | "pending"} searched The solutions of the locked givens, or else of the board.
 * @property {string[] | "pending" | null} mistakes Null without locked givens, or if they cannot be told.
 * @property {number} selected The place of a cell, row by row.
 * @property {boolean} isRevealed Whether the solution has been asked for.
 * @property {Timeline<Position>} timeline
 */

/** @type {Position} */
const START = { sheet: EMPTY, replaced: null };

/** @type {Searched} */
const UNDECIDED = { status: "undecided", solution: null, deadEnd: null };

/** @type {Readonly<Game>} */
export let game = {
  ...START,
  examined: examine(EMPTY),
  searched: "pending",
  mistakes: null,
  selected: 0,
  isRevealed: false,
  timeline: new Timeline([START]),
};

/** The givens and the rules that `game.searched` is about. */
let searchedPuzzle = "";

let listener = () => {};
let searchListener = () => {};

/** @type {Job<Searched>} */
const solutions = new Job("search", (answer) => {
  const searched = answer ?? UNDECIDED;
  update({ searched, examined: examine(game.sheet, searched.solution) });
  searchListener();
});

/** @type {Job<string[]>} */
const wrongEntries = new Job("mistakes", (mistakes) => update({ mistakes }));

/** @param {() => void} draw */
export function onGame(draw) {
  listener = draw;
}

/** @param {() => void} listener Called when a search ends, which may decide the board. */
export function onSearched(listener) {
  searchListener = listener;
}

/** @param {Partial<Game>} changes */
export function update(changes) {
  game = { ...game, ...changes };
  listener();
}

/**
 * A sheet in its usual spelling. It throws if that is no board.
 * @param {Sheet} given
 */
function opened(given) {
  const { board, givens } = examine(given);
  return { ...given, cells: board, givens: givens && textOf(givens) };
}

/**
 * Takes up the present of a timeline, and starts the searches that it needs.
 * @param {Timeline<Position>} timeline
 */
function adopt(timeline) {
  const { sheet, replaced } = timeline.present;
  const givens = isLocked(sheet) ? sheet.givens : null;
  const task = JSON.stringify({ ...sheet, givens });
  const hasEntries = givens !== null && givens !== sheet.cells;
  if (hasEntries) wrongEntries.start(task);
  else wrongEntries.stop();

  const { cells, rules, unchecked, ignored, solution } = sheet;
  const puzzle = JSON.stringify([givens ?? { cells }, rules, unchecked, ignored, solution]);
  if (puzzle !== searchedPuzzle) {
    searchedPuzzle = puzzle;
    solutions.start(task);
    game = { ...game, searched: "pending", isRevealed: false };
  }
  const examined = examine(sheet, game.searched === "pending" ? null : game.searched.solution);
  const selected = examined.size === game.examined.size ? game.selected : 0;
  const mistakes = hasEntries ? "pending" : null;
  update({ sheet, replaced, examined, selected, timeline, mistakes });
}

/**
 * Takes up the board of the address, or throws and changes nothing. Undo stops at a board that was
 * opened: the way to the one before is the browser's Back.
 */
export function openAddress() {
  const sheet = opened(sheetIn(allFields()));
  const isNew = !isSame(sheet, game.sheet);
  adopt(isNew ? new Timeline([{ ...START, sheet }]) : game.timeline);
}

export const writeAddress = () => setFields(fieldsFor(game.sheet, allFields()));

/**
 * Makes a move that can be undone, or throws and changes nothing.
 * @param {Sheet} given
 * @param {(Sheet | null)[]} others The first that pairs with the sheet is kept beside it.
 */
function move(given, others) {
  const sheet = opened(given);
  const replaced = others.find((other) => pairIn({ sheet, replaced: other })) ?? null;
  const isMove = !isSame(sheet, game.sheet) || replaced !== game.replaced;
  adopt(isMove ? game.timeline.followedBy({ sheet, replaced }) : game.timeline);
  writeAddress();
}

/**
 * Starts on a board that has nothing to do with the one in hand.
 * @param {Sheet} sheet
 */
export const start = (sheet) => move(sheet, []);

/**
 * Changes the board in hand. An attempt stays beside its puzzle, but a puzzle that is played lets go
 * of the board that it replaced.
 * @param {Sheet} sheet
 */
export const edit = (sheet) =>
  move(sheet, pairIn(game)?.board === game.sheet ? [game.replaced] : []);

/**
 * Puts a pasted board in the place of the one in hand.
 * @param {Sheet} sheet
 */
export const replace = (sheet) => move(sheet, [game.sheet, game.replaced]);

/**
 * Puts a digit in the selected cell, or erases it with 0. A locked given stays.
 * @param {number} digit
 */
export function write(digit) {
  const { sheet, selected } = game;
  if (!isFixed(sheet, selected)) edit(withDigit(sheet, selected, digit));
}

/** @param {-1 | 1} step */
function travel(step) {
  const timeline = game.timeline.moved(step);
  if (!timeline) return;
  adopt(timeline);
  writeAddress();
}

export const undo = () => travel(-1);

export const redo = () => travel(1);
