// Turns what an app holds into text. Whether that is a board is for the reader in Rust to say.

const LONGEST_LIST = 25 * 25;
const LONGEST_TEXT = 16 * 2 ** 20;

/** @type {(value: unknown) => value is ArrayLike<unknown>} */
export const isList = (value) =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/**
 * A text as it is, and a list as JSON.
 * @param {unknown} board
 */
export function textOf(board) {
  if (typeof board === "string") return short(board);
  if (!isList(board)) throw new TypeError(`a board is a string or an array, not ${kindOf(board)}`);
  const items = itemsOf(board).map((item, row) =>
    isList(item)
      ? itemsOf(item).map((cell, column) => plain(cell, `[${row}][${column}]`))
      : plain(item, `[${row}]`),
  );
  return JSON.stringify(items);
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
 * JSON would make a blank of `NaN` and of `undefined`, and so hide a fault of the caller's.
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
