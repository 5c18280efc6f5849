// A board as a table with walls, so that a screen reader can walk it by row and column.

import { classes, element } from "./dom.js";
import { isIn } from "./recording.js";

/** @import { Layout, Square } from "./recording.js" */

/**
 * The head and the body of the table. The headers of `current` are picked out.
 * @param {Layout} layout
 * @param {Square | null} current
 * @param {(place: number) => HTMLElement} cell Makes a `td`, to which its walls are added.
 */
export function tableOf(layout, current, cell) {
  const indices = Array.from({ length: layout.size }, (_, index) => index);

  /** @type {(kind: "row" | "column", index: number) => HTMLElement} */
  const header = (kind, index) =>
    element(
      "th",
      {
        scope: kind === "row" ? "row" : "col",
        "data-kind": isIn(current, [kind, index]) ? kind : null,
      },
      `${kind[0]}${index + 1}`,
    );

  /** @param {number} place */
  const walled = (place) => {
    const made = cell(place);
    made.className = [made.className, outline(layout, place)].join(" ").trim();
    made.dataset.cell = layout.cells[place].name;
    return made;
  };

  const head = element("tr", {}, element("td", {}), ...indices.map((c) => header("column", c)));
  const rows = indices.map((r) =>
    element("tr", {}, header("row", r), ...indices.map((c) => walled(r * layout.size + c))),
  );
  return [element("thead", {}, head), element("tbody", {}, ...rows)];
}

/**
 * The classes that draw a cell's share of the walls and the diagonals.
 * @param {Layout} layout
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
