// Draws the grid, and the solution when it is asked for.

import { isFixed, isLocked, lostGivens } from "./givens.js";
import { byId, classes, element, isIn, redraw, tableOf, unseen } from "./page.js";

/** @import { SiteWords } from "./english.js" */
/** @import { Game } from "./game.js" */

/**
 * @param {Game} game
 * @param {SiteWords} words
 */
export function drawGrid({ sheet, examined, selected, mistakes }, { labels }) {
  const { cells, values, symbols, givens, conflicts, violations, differing } = examined;
  const faulty = new Set([...conflicts, ...violations].flatMap((fault) => fault.cells));
  for (const place of lostGivens(sheet)) faulty.add(cells[place].name);
  for (const name of differing) faulty.add(name);
  const wrongCells = new Set(Array.isArray(mistakes) ? mistakes : []);

  /** @param {number} place */
  const cell = (place) => {
    const { name, units } = cells[place];
    const digit = values[place];
    const isGiven = digit > 0 && digit === givens?.[place];
    const [conflict, wrong] = [faulty.has(name), wrongCells.has(name)];
    const peer = units.some((unit) => isIn(cells[selected], unit));
    const said = [
      !digit && labels.blank,
      isGiven && labels.given,
      conflict && labels.conflict,
      wrong && labels.wrong,
    ];
    return element(
      "td",
      {
        class: classes({ peer, wrong, entry: givens !== null && !isGiven }),
        tabindex: place === selected ? 0 : -1,
        "data-place": place,
        "data-state": conflict ? "conflict" : "plain",
        "aria-selected": place === selected,
        "aria-readonly": isFixed(sheet, place) || null,
        "aria-invalid": conflict || wrong || null,
      },
      element("span", { class: "digit" }, symbols[digit]),
      unseen(` ${said.filter(Boolean).join(", ")}`),
    );
  };

  const hadFocus = byId("grid").contains(document.activeElement);
  redraw(byId("grid"), ...tableOf(examined, null, cell));
  if (hadFocus) focusGrid();
}

export function focusGrid() {
  const selected = byId("grid").querySelector("[aria-selected=true]");
  if (selected instanceof HTMLElement && selected !== document.activeElement) selected.focus();
}

/**
 * Until it is asked for, the solution is nowhere in the page.
 * @param {Game} game
 */
export function drawSolution({ sheet, examined, searched, isRevealed }) {
  const solution = isRevealed && searched !== "pending" ? searched.solution : null;
  byId("solution-frame").hidden = !solution;
  if (!solution) return byId("solution").replaceChildren();
  const givens = (isLocked(sheet) && examined.givens) || examined.values;
  /** @param {number} place */
  const cell = (place) =>
    element(
      "td",
      { class: classes({ entry: !givens[place] }), "data-state": "plain" },
      examined.symbols[solution[place]],
    );
  redraw(byId("solution"), ...tableOf(examined, null, cell));
}
