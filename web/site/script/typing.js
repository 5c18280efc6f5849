// The keys, taps and clicks that select a cell and fill it in.

import { game, redo, undo, update, write } from "./game.js";
import { focusGrid } from "./grid.js";
import { byId, element, redraw } from "./page.js";

/** @import { SiteWords } from "./english.js" */
/** @import { Game } from "./game.js" */

const ERASERS = ["Backspace", "Delete", " ", ".", "0"];

/** The key before, while it may be the first figure of a number such as 12. */
let firstFigure = "";

export function setUpTyping() {
  byId("grid").addEventListener("click", ({ target }) => {
    const cell = target instanceof Element && target.closest("[data-place]");
    if (cell) select(Number(cell.getAttribute("data-place")));
  });
  // A screen reader moves the focus to a cell without a click.
  byId("grid").addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement && target.ariaSelected === "false")
      select(Number(target.dataset.place));
  });
  // The focus stays in the grid, so that keys and the keypad can be mixed.
  byId("keypad").addEventListener("mousedown", (event) => event.preventDefault());
  byId("keypad").addEventListener("click", ({ target }) => {
    firstFigure = "";
    if (target instanceof HTMLButtonElement) write(Number(target.value));
  });
  document.addEventListener("keydown", (event) => {
    const isElsewhere = event.target instanceof Element && event.target.matches("textarea, select");
    if (!byId("checker").hidden && !isElsewhere && takeKey(event)) event.preventDefault();
  });
}

/**
 * @param {Game} game
 * @param {SiteWords} words
 */
export function drawKeypad({ examined }, { labels }) {
  const [, ...symbols] = examined.symbols;
  redraw(
    byId("keypad"),
    ...symbols.map((symbol, at) => element("button", { type: "button", value: at + 1 }, symbol)),
    element(
      "button",
      { type: "button", value: 0, "aria-label": labels.erase, title: labels.erase },
      "⌫",
    ),
  );
}

/** @param {number} selected */
function select(selected) {
  firstFigure = "";
  update({ selected });
  focusGrid();
}

/**
 * Whether the key was used. Outside the grid only a digit is, and not a key that scrolls or presses.
 * @param {KeyboardEvent} event
 */
function takeKey(event) {
  const { key, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey) return takeShortcut(event);
  const isInGrid = byId("grid").contains(document.activeElement);
  const [place, digit] = [placeAfter(key), digitOf(key)];
  if (isInGrid && place !== undefined) select(place);
  else if (digit > 0) write(digit);
  else if (isInGrid && ERASERS.includes(key)) write(0);
  else return false;
  focusGrid();
  return true;
}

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
  } = game;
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

/**
 * The digit that a key stands for, by itself or after the one before. Otherwise -1.
 * @param {string} key
 */
function digitOf(key) {
  const symbols = game.examined.symbols.map((symbol) => symbol.toUpperCase());
  // A Chinese keyboard may give full-width figures.
  const typed = key.normalize("NFKC").toUpperCase();
  const joined = firstFigure ? symbols.indexOf(firstFigure + typed) : -1;
  firstFigure = joined < 0 && typed.length === 1 ? typed : "";
  return joined < 0 ? symbols.indexOf(typed) : joined;
}
