// Lets through only strings, and arrays of cells or rows. Whether one is a board is for the reader in Rust to say.

const LONGEST_LIST = 25 * 25;
const LONGEST_TEXT = 16 * 2 ** 20;

/** @type {(value: unknown) => value is ArrayLike<unknown>} */
export const isList = (value) =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/**
 * A string as it is, and a list as a copy in plain arrays.
 * @param {unknown} board
 */
export function checkInput(board) {
  if (typeof board === "string") return short(board);
  if (!isList(board)) throw new TypeError(`a board is a string or an array, not ${kindOf(board)}`);
  return itemsOf(board).map((item, row) =>
    isList(item)
      ? itemsOf(item).map((cell, column) => plain(cell, `[${row}][${column}]`))
      : plain(item, `[${row}]`),
  );
}

/** @param {string} text */
function short(text) {
  if (text.length > LONGEST_TEXT) throw new RangeError("a text of more than 16 MiB is not a board");
  return text;
}

/** @param {ArrayLike<unknown>} list */
function itemsOf(list) {
  if (list.length <= LONGEST_LIST) return Array.from(list);
  throw new RangeError(
    `an array of ${list.length} items is not a board, which has at most ${LONGEST_LIST} cells`,
  );
}

/**
 * To make a blank of `NaN` or of `undefined` would hide a fault of the caller's.
 * @param {unknown} cell
 * @param {string} place
 */
function plain(cell, place) {
  if (cell === null || Number.isFinite(cell)) return cell;
  if (typeof cell === "string" && cell.length <= LONGEST_LIST) return cell;
  throw new TypeError(
    `board${place} is ${kindOf(cell)}, where a cell is a number, a short string or null`,
  );
}

/** @param {unknown} value */
function kindOf(value) {
  if (value === null || value === undefined || typeof value === "number") return String(value);
  if (isList(value)) return "an array";
  return (
    { object: "an object", string: "a long string" }[String(typeof value)] ?? `a ${typeof value}`
  );
}
