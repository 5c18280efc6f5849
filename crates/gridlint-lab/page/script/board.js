// Draws the board as a table, so that a screen reader can walk it by row and column.

import { unseen } from "./bits.js";
import { byId, classes, element, redraw } from "./dom.js";
import { isIn } from "./recording.js";

/** @import { Words } from "./english.js" */
/** @import { Moment, Scene } from "./recording.js" */

/** @typedef {"current" | "clear" | "conflict" | "unreached"} CellState */

/**
 * @param {Moment} moment
 * @param {Words} words
 */
export function drawBoard(moment, words) {
  const { scene, visit } = moment;
  const states = cellStates(moment);
  const indices = Array.from({ length: scene.size }, (_, index) => index);

  /** @type {(kind: "row" | "column", index: number) => HTMLElement} */
  const header = (kind, index) =>
    element(
      "th",
      {
        scope: kind === "row" ? "row" : "col",
        "data-kind": isIn(visit, [kind, index]) ? kind : null,
      },
      `${kind[0]}${index + 1}`,
    );

  /** @param {number} place */
  const cell = (place) => {
    const { name, units } = scene.cells[place];
    const symbol = scene.board[place];
    const cellState = symbol === "." ? "blank" : (states.get(name) ?? "waiting");
    const shared = units.filter((unit) => isIn(visit, unit));
    return element(
      "td",
      {
        class: outline(scene, place),
        "data-cell": name,
        "data-state": cellState,
        "data-tints": shared.map(([kind]) => kind).join(" ") || null,
        "aria-current": name === visit?.name || null,
      },
      element("span", { class: "digit" }, symbol === "." ? "" : symbol),
      unseen(` ${words.labels[cellState]}`),
    );
  };

  const head = element("tr", {}, element("td", {}), ...indices.map((c) => header("column", c)));
  const rows = indices.map((r) =>
    element("tr", {}, header("row", r), ...indices.map((c) => cell(r * scene.size + c))),
  );
  redraw(byId("board"), element("thead", {}, head), element("tbody", {}, ...rows));
  byId("source").textContent = scene.label;
}

/**
 * The state of each cell that has one, by name. Later entries win.
 * @param {Moment} moment
 */
function cellStates({ scene, step, frame, isLast }) {
  /** @type {Map<string | null, CellState>} */
  const states = new Map();
  for (const { cell } of scene.frames.slice(1, step)) states.set(cell, "clear");
  if (isLast) {
    for (const cell of scene.unreached.flatMap(({ cells }) => cells)) states.set(cell, "unreached");
    for (const cell of scene.reached.flatMap(({ cells }) => cells)) states.set(cell, "conflict");
  } else {
    states.set(frame.cell, "current");
  }
  return states;
}

/**
 * The classes that draw a cell's share of the walls and the diagonals.
 * @param {Scene} scene
 * @param {number} place
 */
function outline({ cells, size }, place) {
  const square = cells[place];
  const tile = square.units[2];
  return classes({
    "wall-top": !isIn(cells[place - size] ?? null, tile),
    "wall-left": place % size === 0 || !isIn(cells[place - 1], tile),
    falling: isIn(square, ["diagonal", 0]),
    rising: isIn(square, ["diagonal", 1]),
  });
}
