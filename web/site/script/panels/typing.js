// The keyboard, and the clicks and taps that select a cell.

import { backspace, endRow, isEntering, put, select, type, write } from "../game/cursor.js";
import { redo, undo } from "../game/moves.js";
import { byId } from "../page.js";
import { state, update } from "../state.js";
import { focusGrid } from "./grid.js";

/** A Chinese keyboard gives the last for a full stop. */
const BLANKS = [" ", ".", "0", "。"];

export function setUpTyping() {
  byId("grid").addEventListener("click", ({ target }) => {
    const place = placeOf(target);
    if (place === null) return;
    select(place);
    focusGrid();
  });
  // A screen reader moves the focus to a cell without a click.
  byId("grid").addEventListener("focusin", ({ target }) => {
    const place = placeOf(target);
    if (place !== null && place !== state.selected) select(place);
  });
  document.addEventListener("keydown", (event) => {
    if (!byId("checker").hidden && !isField(event.target) && takeKey(event)) event.preventDefault();
  });
}

/**
 * The place of the cell that an element is or lies in.
 * @param {EventTarget | null} target
 */
export function placeOf(target) {
  const cell = target instanceof Element ? target.closest("[data-place]") : null;
  return cell && Number(cell.getAttribute("data-place"));
}

/**
 * Whether it is a control that has its own use for keys and for pasted text.
 * @param {EventTarget | null} target
 */
export const isField = (target) =>
  target instanceof Element && target.matches("textarea, select, input[type=text]");

/**
 * An input method may give a full-width figure, or keep the key to itself and tell only where it is.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  const name = key === "Process" ? code.replace(/^(Digit|Numpad|Key)/, "") : key.normalize("NFKC");
  const character = { Space: " ", Period: ".", Decimal: "." }[name] ?? name;
  return character.length === 1 ? character.toUpperCase() : character;
}

/**
 * Whether the key was used. Outside the grid only a cell's value is, and not a key that scrolls or presses.
 * @param {KeyboardEvent} event
 */
function takeKey(event) {
  const { ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey) return takeShortcut(event);
  const key = keyOf(event);
  const isInGrid = byId("grid").contains(document.activeElement);
  // A puzzle may start with a blank, before anything has been clicked.
  const isFirstKey =
    document.activeElement === document.body && state.selected === 0 && isEntering(state);
  if (!type(key)) {
    const place = placeAfter(key);
    if (key === " " && isInGrid && partsNumbers()) update({ figure: "" });
    else if (BLANKS.includes(key) && (isInGrid || isFirstKey)) write(0);
    else if (!isInGrid) return false;
    else if (place !== undefined) select(place);
    else if (key === "Backspace") backspace();
    else if (key === "Delete") put(state.selected, 0);
    else if (key === "Enter" && isEntering(state)) endRow();
    else return false;
  }
  focusGrid();
  return true;
}

/** Whether a space only ends a number, as it must for 1 and 6 not to make 16. */
const partsNumbers = () =>
  isEntering(state) && state.examined.symbols.some((symbol) => symbol.length > 1);

/**
 * Whether the shortcut was used. Command+Y is left to a Mac, where it shows the browser's history.
 * @param {KeyboardEvent} event
 */
function takeShortcut({ key, ctrlKey, altKey, shiftKey }) {
  const letter = altKey ? "" : key.toLowerCase();
  if (letter === "z" && !shiftKey) undo();
  else if (letter === "z" || (letter === "y" && ctrlKey)) redo();
  else return false;
  return true;
}

/** @param {string} key */
function placeAfter(key) {
  const {
    selected,
    examined: { size },
  } = state;
  const [row, column] = [Math.floor(selected / size), selected % size];
  /** @type {Record<string, number[] | undefined>} */
  const moves = {
    ArrowUp: [Math.max(row - 1, 0), column],
    ArrowDown: [Math.min(row + 1, size - 1), column],
    ArrowLeft: [row, Math.max(column - 1, 0)],
    ArrowRight: [row, Math.min(column + 1, size - 1)],
    Home: [row, 0],
    End: [row, size - 1],
    PageUp: [0, column],
    PageDown: [size - 1, column],
  };
  const move = moves[key];
  return move && move[0] * size + move[1];
}
