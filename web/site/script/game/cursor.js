// What a digit, a blank and Backspace do. While givens or regions are entered, the cursor moves on as in a text.

import { state, update } from "../state.js";
import { isFixed, isLocked, withDigit } from "./givens.js";
import { edit } from "./moves.js";

/** @import { State } from "../state.js" */

/** @param {State} state */
export const isEntering = ({ sheet, regions }) => regions !== null || !isLocked(sheet);

/** @param {number} place */
const wrapped = (place) => (place + state.sheet.cells.length) % state.sheet.cells.length;

/** @param {number} selected */
export const select = (selected) => update({ selected, hasMovedOn: false, figure: "" });

/**
 * A locked given stays, and a cell never loses its region.
 * @param {number} place
 * @param {number} digit
 * @param {Partial<State>} cursor
 */
export function put(place, digit, cursor = {}) {
  const { sheet, regions } = state;
  if (regions) edit(sheet, cursor, digit ? regions.with(place, digit) : regions);
  else if (isFixed(sheet, place)) update(cursor);
  else edit(withDigit(sheet, place, digit), cursor);
}

/**
 * Writes a digit, or a blank for 0.
 * @param {number} digit
 * @param {number} place
 */
export function write(digit, place = state.selected) {
  const hasMovedOn = isEntering(state);
  put(place, digit, { selected: wrapped(place + Number(hasMovedOn)), hasMovedOn, figure: "" });
}

/**
 * Writes the digit that a key stands for, by itself or after the one before, and says whether it does.
 * @param {string} key
 */
export function type(key) {
  const { examined, figure, selected, hasMovedOn } = state;
  const symbols = examined.symbols.map((symbol) => symbol.toUpperCase());
  const [joined, alone] = [figure + key, key].map((typed) => symbols.indexOf(typed));
  if (figure && joined > 0) write(joined, wrapped(selected - Number(hasMovedOn)));
  else if (alone > 0) write(alone);
  else return false;
  const mayGoOn = symbols.some((symbol) => symbol.length > 1 && symbol.startsWith(key));
  if (mayGoOn && !(figure && joined > 0)) update({ figure: key });
  return true;
}

/** Erases what was last typed, or else the selected cell. */
export function backspace() {
  const { examined, selected, hasMovedOn } = state;
  const goesBack =
    isEntering(state) && (hasMovedOn || (selected > 0 && !examined.values[selected]));
  const place = wrapped(selected - Number(goesBack));
  put(place, 0, { selected: place, hasMovedOn: goesBack && place > 0, figure: "" });
}

/** Goes to the start of the next row, unless typing has just come there. */
export function endRow() {
  const { examined, selected, hasMovedOn } = state;
  const column = selected % examined.size;
  select(hasMovedOn && column === 0 ? selected : wrapped(selected - column + examined.size));
}
