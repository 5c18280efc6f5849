// What gridlint recorded. The page looks things up in it, and decides nothing about a board.

/** @typedef {"row" | "column" | "box" | "region" | "diagonal"} Kind */

/** @typedef {[kind: Kind, index: number]} Unit Its index counts from 0. */

/** @typedef {{ name: string, units: Unit[] }} Square Row, column, box or region, then diagonals. */

/** @typedef {{ unit: Kind, index: number, digit: number, cells: string[] }} Conflict Its index counts from 1. */

/** @typedef {{ bit: number, seen: number, overlap: number }} BitTest */

/**
 * @typedef {object} Frame As in `gridlint trace --output json`.
 * @property {string | null} cell
 * @property {number | null} digit
 * @property {Conflict | null} conflict
 * @property {number[]} rows
 * @property {number[]} cols
 * @property {number[]} [boxes]
 * @property {number[]} [regions]
 * @property {number[]} [diagonals]
 */

/**
 * @typedef {object} Layout What it takes to draw a board.
 * @property {number} size
 * @property {[rows: number, columns: number] | null} boxShape
 * @property {Square[]} cells
 * @property {string[]} symbols How the input writes each digit. The first is for a blank, and is empty.
 * @property {number[]} values Each cell's digit, or 0.
 */

/** @typedef {"typed" | "example" | { piped: number } | { file: string }} Origin */

/** @typedef {Layout & Scan} Scene One board, and the scan of it. */

/**
 * @typedef {object} Scan
 * @property {Origin} origin
 * @property {boolean} classic
 * @property {Frame[]} frames
 * @property {BitTest[]} tests One for each frame after the start.
 * @property {boolean} valid
 * @property {Conflict[]} reached
 * @property {Conflict[]} unreached
 */

/** @typedef {"start" | "bit" | "box" | "test" | "reject" | "mark" | "accept"} Part */

/**
 * @typedef {object} Listing
 * @property {string} id
 * @property {string} name
 * @property {[before: string, between: string, after: string]} quotient How it divides whole numbers.
 * @property {{ text: string, part: Part | null }[]} lines
 */

/** @typedef {{ scenes: Scene[], more: boolean, listings: Listing[] }} Recording */

/** @typedef {Square & BitTest & { digit: number, symbol: string, before: Frame }} Visit */

/**
 * @typedef {object} Moment One frame, with what it takes to draw it.
 * @property {Scene} scene
 * @property {Listing} listing The code on show.
 * @property {number} step Counts from 1, which is the start.
 * @property {Frame} frame
 * @property {Visit | null} visit The cell being checked. The start has none.
 * @property {boolean} isLast
 */

/** The array that holds the masks of each kind, in a frame and in the code alike. */
export const ARRAYS = /** @type {const} */ ({
  row: "rows",
  column: "cols",
  box: "boxes",
  region: "regions",
  diagonal: "diagonals",
});

/**
 * @param {Scene} scene
 * @param {number} step
 * @param {Listing} listing
 * @returns {Moment}
 */
export function momentOf(scene, step, listing) {
  const { frames, tests, cells, symbols } = scene;
  const frame = frames[step - 1];
  const square = cells.find(({ name }) => name === frame.cell);
  const visit =
    square && frame.digit
      ? {
          ...square,
          ...tests[step - 2],
          digit: frame.digit,
          symbol: symbols[frame.digit],
          before: frames[step - 2],
        }
      : null;
  return { scene, listing, step, frame, visit, isLast: step === frames.length };
}

/**
 * The indices of the board's units of one kind, in order. A lone rising diagonal has only index 1.
 * @param {Layout} layout
 * @param {Kind} kind
 */
function indicesOf({ cells }, kind) {
  const units = cells.flatMap((cell) => cell.units).filter((unit) => unit[0] === kind);
  return [...new Set(units.map(([, index]) => index))].sort((a, b) => a - b);
}

/**
 * The masks of one kind by the indices of their units, which need not be their places in the frame.
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {Kind} kind
 */
export function masksOf(scene, frame, kind) {
  const masks = frame[ARRAYS[kind]] ?? [];
  return new Map(indicesOf(scene, kind).map((index, at) => [index, masks[at]]));
}

/**
 * The kinds of unit that the board's rules have.
 * @param {Scene} scene
 */
export function kindsOf({ frames }) {
  const kinds = /** @type {Kind[]} */ (Object.keys(ARRAYS));
  return kinds.filter((kind) => frames[0][ARRAYS[kind]]);
}

/** @param {Scene} scene */
export function maskCount(scene) {
  return kindsOf(scene).flatMap((kind) => scene.frames[0][ARRAYS[kind]]).length;
}

/**
 * @param {Square | null} square
 * @param {Unit} unit
 */
export function isIn(square, [kind, index]) {
  return square?.units.some((unit) => unit[0] === kind && unit[1] === index) ?? false;
}

/**
 * `a` divided by `b` and rounded down, in the language of a listing.
 * @param {Listing} listing
 * @param {number | string} a
 * @param {number} b
 */
export function quotientIn({ quotient: [before, between, after] }, a, b) {
  return `${before}${a} ${between} ${b}${after}`;
}
