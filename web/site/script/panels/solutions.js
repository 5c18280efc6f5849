// Draws the solution, or two of them. Until they are asked for, they are nowhere in the page.

import { isLocked } from "../game/givens.js";
import { byId, classes, element, redraw, tableOf } from "../page.js";

/** @import { State } from "../state.js" */
/** @import { SiteWords } from "../words/english.js" */

/**
 * @param {State} state
 * @param {SiteWords} words
 */
export function drawSolutions({ sheet, examined, solutions }, words) {
  const frame = byId("solution");
  frame.hidden = !solutions;
  if (!solutions) return frame.replaceChildren();
  if (solutions === "pending")
    return redraw(frame, element("p", { "aria-busy": true }, words.labels.solving));

  const { boards, differing } = solutions;
  const givens = (isLocked(sheet) && examined.givens) || examined.values;
  const tables = boards.map((values, at) => {
    /** @param {number} place */
    const cell = (place) => {
      const differs = differing.includes(examined.cells[place].name);
      return element(
        "td",
        { class: classes({ entry: !givens[place], differs }), "data-state": "plain" },
        examined.symbols[values[place]],
      );
    };
    const name = boards.length > 1 ? words.nthSolution(at + 1) : words.labels.solution;
    const table = element(
      "table",
      { class: "board" },
      element("caption", {}, name),
      ...tableOf(examined, null, cell),
    );
    return element("div", {}, table);
  });
  const note = [words.labels.noSolution, "", words.differing(differing)][boards.length];
  redraw(frame, ...(note ? [element("p", {}, note)] : []), ...tables);
}
