// Puts the clues and the setter's figures under and over the grid, and makes room for those outside it.

import { byId, setAttributes } from "../page.js";
import { drawingOf, isUnder } from "./figures.js";
import { drawingsOf } from "./placing.js";

/** @import { State } from "../state.js" */

/** In cells. What lies further out is cut off, so that it cannot shrink the board to nothing. */
const WIDEST_MARGIN = 3;

/** It keeps a number outside the board from running into that of its row. */
const GAP = 0.15;

/** What was last drawn. A move changes no clue. */
let drawn = "";

/** @param {State} state */
export function drawLayers({ sheet, examined: { size, clues, figures } }) {
  const wanted = `${size} ${sheet.rules} ${sheet.drawing}`;
  if (wanted === drawn) return;
  drawn = wanted;

  const own = drawingsOf(clues, size);
  // What is broad lies under the grid, where it hides no dot and no number.
  const isBroad = (/** @type {SVGElement} */ clue) => clue.querySelector(".shade, .solid, .thick");
  const layers = {
    underlay: [...figures.filter(isUnder).map(drawingOf), ...own.filter(isBroad)],
    overlay: [
      ...own.filter((clue) => !isBroad(clue)),
      ...figures.filter((one) => !isUnder(one)).map(drawingOf),
    ],
  };
  const boxes = Object.entries(layers).map(([id, parts]) => {
    const layer = byId(id);
    setAttributes(layer, { viewBox: `0 0 ${size} ${size}` });
    layer.replaceChildren(...parts);
    return layer instanceof SVGSVGElement ? layer.getBBox() : new DOMRect();
  });
  const margins = {
    left: boxes.map(({ x }) => -x),
    top: boxes.map(({ y }) => -y),
    right: boxes.map(({ x, width }) => x + width - size),
    bottom: boxes.map(({ y, height }) => y + height - size),
  };
  const { style } = byId("checker");
  style.setProperty("--size", String(size));
  for (const [side, reaches] of Object.entries(margins)) {
    const reach = Math.min(Math.max(0, ...reaches), WIDEST_MARGIN);
    style.setProperty(`--${side}`, (reach > 0.25 ? reach + GAP : reach).toFixed(2));
  }
  byId("checker").classList.toggle("large", size > 9);
  byId("frame").classList.toggle("on-paper", figures.length > 0);
}
