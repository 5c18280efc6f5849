// The board in hand, and all that is known about it. Everything in the checker is drawn from here.

import { examine } from "./checker.js";
import { EMPTY, fieldsFor, sheetIn } from "./link.js";
import { allFields, setFields } from "./page.js";
import { Job } from "./job.js";

/** @import { Examined, Searched, Sheet } from "./checker.js" */

/**
 * @typedef {object} Game
 * @property {Sheet} sheet
 * @property {Examined} examined
 * @property {Searched | "pending"} searched The solutions of the givens, or of the board if it has none.
 * @property {string[] | "pending" | null} mistakes Null without givens, or if they cannot be told.
 * @property {number} selected The place of a cell, row by row.
 * @property {boolean} isRevealed Whether the solution has been asked for.
 * @property {Sheet[]} past What Undo goes back through.
 */

const MOST_UNDONE = 1000;

/** @type {Searched} */
const UNDECIDED = { status: "undecided", solution: null, deadEnd: null };

/** @type {Readonly<Game>} */
export let game = {
  sheet: EMPTY,
  examined: examine(EMPTY),
  searched: "pending",
  mistakes: null,
  selected: 0,
  isRevealed: false,
  past: [],
};

/** The givens and the rules that `game.searched` is about. */
let searchedPuzzle = "";

let listener = () => {};

/** @type {Job<Searched>} */
const solutions = new Job("search", (searched) => update({ searched: searched ?? UNDECIDED }));

/** @type {Job<string[]>} */
const wrongEntries = new Job("mistakes", (mistakes) => update({ mistakes }));

/** @param {() => void} draw */
export function onGame(draw) {
  listener = draw;
}

/** @param {Partial<Game>} changes */
export function update(changes) {
  game = { ...game, ...changes };
  listener();
}

/**
 * Takes up a sheet, or throws and changes nothing.
 * @param {Sheet} given
 * @param {Sheet[]} [earlier] What Undo is to go back through, if not the sheets up to now.
 */
function adopt(given, earlier) {
  const examined = examine(given);
  const sheet = { ...given, cells: examined.board };
  const past = earlier ?? pastBefore(sheet);
  const selected = examined.size === game.examined.size ? game.selected : 0;
  const { values, givens } = examined;
  const hasEntries = givens !== null && values.some((value, place) => value !== givens[place]);
  if (hasEntries) wrongEntries.start(JSON.stringify(sheet));
  else wrongEntries.stop();

  const puzzle = `${givens ?? values} ${sheet.rules}`;
  if (puzzle !== searchedPuzzle) {
    searchedPuzzle = puzzle;
    solutions.start(JSON.stringify(sheet));
    game = { ...game, searched: "pending", isRevealed: false };
  }
  update({ sheet, examined, selected, past, mistakes: hasEntries ? "pending" : null });
}

/** @param {Sheet} sheet */
function pastBefore(sheet) {
  const isSame = Object.entries(sheet).every(
    ([name, value]) => Reflect.get(game.sheet, name) === value,
  );
  return isSame ? game.past : [...game.past, game.sheet].slice(-MOST_UNDONE);
}

/** Takes up the board of the address. It throws if that is none. */
export function openAddress() {
  adopt(sheetIn(allFields()));
}

const writeAddress = () => setFields(fieldsFor(game.sheet, allFields()));

/** @param {Sheet} sheet */
export function play(sheet) {
  adopt(sheet);
  writeAddress();
}

export function undo() {
  const last = game.past.at(-1);
  if (!last) return;
  adopt(last, game.past.slice(0, -1));
  writeAddress();
}

/**
 * Puts a digit in the selected cell, or erases it with 0. A given stays.
 * @param {number} digit
 */
export function write(digit) {
  const { sheet, examined, selected } = game;
  if (examined.givens?.[selected]) return;
  const cells = [...sheet.cells].with(selected, digit ? digit.toString(36).toUpperCase() : ".");
  play({ ...sheet, cells: cells.join("") });
}
