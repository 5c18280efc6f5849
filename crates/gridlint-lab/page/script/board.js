// Draws how far the scan has come on the board, and the legend for it.

import { byId, classes, element, redraw, unseen } from "./dom.js";
import { isIn } from "./recording.js";
import { tableOf } from "./table.js";

/** @import { Words } from "./english.js" */
/** @import { Moment } from "./recording.js" */

/** @typedef {"current" | "clear" | "conflict" | "skipped" | "unreached"} CellState */

/**
 * @param {Moment} moment
 * @param {Words} words
 */
export function drawBoard(moment, words) {
  const { scene, frame, visit } = moment;
  const states = cellStates(moment);
  const stop = frame.conflict ? scene.cells.findIndex(({ name }) => name === frame.cell) : Infinity;

  /** @param {number} place */
  const cell = (place) => {
    const { name, units } = scene.cells[place];
    const [digit, beyond] = [scene.values[place], place > stop];
    const cellState = digit ? (states.get(name) ?? (beyond ? "skipped" : "waiting")) : "blank";
    const shared = beyond ? [] : units.filter((unit) => isIn(visit, unit));
    return element(
      "td",
      {
        class: classes({ beyond }),
        "data-state": cellState,
        "data-tints": shared.map(([kind]) => kind).join(" ") || null,
        "aria-current": name === visit?.name || null,
      },
      element("span", { class: "digit" }, scene.symbols[digit]),
      unseen(` ${words.labels[cellState]}`),
    );
  };

  redraw(byId("board"), ...tableOf(scene, visit, cell));
  redraw(byId("board-legend"), ...legendOf(moment, words));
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
 * @param {Moment} moment
 * @param {Words} words
 */
function legendOf({ scene, frame }, words) {
  /** @type {(cellState: CellState, text?: string) => HTMLElement} */
  const entry = (cellState, text = words.labels[cellState]) => {
    const beyond = cellState === "skipped";
    const sample = element("span", { class: classes({ beyond }), "data-state": cellState });
    return element("li", {}, sample, text);
  };
  if (!frame.conflict) return [entry("current"), entry("clear"), entry("conflict")];
  const entries = [entry("clear"), entry("conflict"), entry("skipped")];
  const [later, ...others] = scene.unreached;
  if (later)
    entries.push(entry("unreached", words.later(words.clash(later, scene.symbols), others.length)));
  return entries;
}
