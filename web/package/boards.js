// Turns what an app holds into what the WebAssembly takes. Whether it is a board is decided there.

const [ZERO, DOT, NO_CELL] = [48, 46, 255];
const LONGEST_LIST = 25 * 25;
const LONGEST_TEXT = 16 * 2 ** 20;

const values = new Uint8Array(81);

/** @type {(value: unknown) => value is ArrayLike<unknown>} */
const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** @param {number} code */
function valueOfCharacter(code) {
  if (code === DOT) return 0;
  return code >= ZERO && code <= ZERO + 9 ? code - ZERO : NO_CELL;
}

/** @param {unknown} cell */
function valueOfCell(cell) {
  if (typeof cell === "string")
    return cell.length === 1 ? valueOfCharacter(cell.charCodeAt(0)) : NO_CELL;
  return typeof cell === "number" && cell >= 0 && cell <= 9 && Number.isInteger(cell)
    ? cell
    : NO_CELL;
}

/**
 * Whether `cells` is just `count` plain cells, which are then in `values` from `start` on.
 * @param {unknown} cells
 * @param {number} start
 * @param {number} count
 */
function gather(cells, start, count) {
  if (typeof cells === "string" && cells.length === count) {
    for (let at = 0; at < count; at++) {
      if ((values[start + at] = valueOfCharacter(cells.charCodeAt(at))) === NO_CELL) return false;
    }
    return true;
  }
  if (!isList(cells) || cells.length !== count) return false;
  for (let at = 0; at < count; at++) {
    if ((values[start + at] = valueOfCell(cells[at])) === NO_CELL) return false;
  }
  return true;
}

/**
 * The values of a classic board that needs no reading, until the next call. Anything else gives null.
 * @param {unknown} board
 */
export function classicValues(board) {
  if (!Array.isArray(board) || board.length !== 9) return gather(board, 0, 81) ? values : null;
  for (let row = 0; row < 9; row++) {
    if (!gather(board[row], 9 * row, 9)) return null;
  }
  return values;
}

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
