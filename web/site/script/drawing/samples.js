// A small clue of each rule, for the legend.

import { drawn } from "./clues.js";
import { moved, shape } from "./svg.js";

/** @import { Colour, Point } from "../binding/types.js" */
/** @import { Placed } from "./clues.js" */

/** @type {Record<string, Point>} */
const { LEFT, MIDDLE, RIGHT } = { LEFT: [0.5, 0.5], MIDDLE: [1.1, 0.5], RIGHT: [1.7, 0.5] };

/**
 * Where a clue is not a line from left to right.
 * @type {Record<string, Partial<Placed> | undefined>}
 */
const SAMPLES = {
  arrow: { points: [LEFT], others: [RIGHT] },
  boxindexer: { points: [MIDDLE] },
  clone: { points: [LEFT], others: [RIGHT] },
  columnindexer: { points: [MIDDLE] },
  even: { points: [MIDDLE] },
  extraregion: { points: [MIDDLE] },
  givenPencilMarks: { points: [[1.1, 0.15]], numbers: [1, 2, 3] },
  killercage: { points: [LEFT, moved(LEFT, 1, 0)], numbers: [9] },
  littlekillersum: { points: [[1.9, 1.3]], outside: [0.9, 0.3], numbers: [9] },
  maximum: { points: [MIDDLE] },
  minimum: { points: [MIDDLE] },
  odd: { points: [MIDDLE] },
  quadruple: { numbers: [1, 2] },
  rowindexer: { points: [MIDDLE] },
  sandwichsum: { outside: MIDDLE, numbers: [9] },
  skyscraper: { outside: MIDDLE, numbers: [3] },
  xsum: { outside: MIDDLE, numbers: [9] },
  xv: { numbers: [10] },
};

/**
 * @param {string} rule
 * @param {Colour | null} colour
 */
export function sampleOf(rule, colour) {
  const clue = {
    points: [LEFT, RIGHT],
    others: [],
    numbers: [],
    family: 0,
    ...SAMPLES[rule],
  };
  return shape(
    "svg",
    { class: "clues", viewBox: "0 0 2.2 1", "aria-hidden": true },
    drawn(rule, colour, clue),
  );
}
