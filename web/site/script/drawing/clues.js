// Draws each kind of checked clue as puzzles usually do.

import {
  SIDES,
  arrowhead,
  cornerLabel,
  cssOf,
  disc,
  distance,
  label,
  middle,
  moved,
  outline,
  rectangle,
  shape,
  stroke,
  toward,
} from "./svg.js";

/** @import { Colour, Point } from "../binding/types.js" */

/**
 * @typedef {object} Placed
 * @property {Point[]} points The centres of its cells.
 * @property {Point} [outside] Where its number stands, if that is outside the board.
 * @property {Point[]} others Those of an arrow's line, or of a clone.
 * @property {number[]} numbers
 * @property {number} family For a clone, the number that it shares with all its copies.
 */

/** @typedef {(clue: Placed) => SVGElement[]} Drawing */

const BULB = 0.38;

/** @type {(at: Point, side: number) => SVGElement} */
const shade = (at, side) => rectangle(at, [side, side], { class: "shade" });

/** @param {number[]} digits */
const digitsOf = (digits) => digits.join(digits.some((digit) => digit > 9) ? " " : "");

/** @type {Drawing} */
const thickLine = ({ points }) => [stroke(points, "thick")];

/** @type {Drawing} */
const shadedCells = ({ points }) => points.map((at) => shade(at, 1));

/** @type {Drawing} */
const clones = ({ points, others, family }) =>
  [points, others].flatMap((cells) => [
    ...cells.map((at) => shade(at, 1)),
    cornerLabel(cells, String.fromCharCode(97 + (family % 26)).repeat(1 + family / 26)),
  ]);

/** @type {(end: (at: Point, next: Point) => SVGElement[], look?: string) => Drawing} */
const lineBetween =
  (end, look) =>
  ({ points }) => {
    const ends = [points.slice(0, 2), points.slice(-2).reverse()];
    const [start, stop] = ends.map(([at, next]) => toward(at, next, BULB));
    return [
      stroke([start, ...points.slice(1, -1), stop], look),
      ...ends.flatMap(([at, next]) => end(at, next)),
    ];
  };

/** @type {(at: Point) => SVGElement[]} */
const diamond = (at) => [
  stroke([...SIDES, SIDES[0]].map(([x, y]) => moved(at, x * 0.44, y * 0.44))),
];

/** @type {(at: Point, next: Point) => SVGElement[]} */
const ring = (at, next) => [
  disc(at, BULB),
  disc(at, BULB - 0.07),
  arrowhead(next, toward(at, next, BULB + 0.03)),
];

/** @type {(colour: "white" | "black", usual: number) => Drawing} */
const dot =
  (colour, usual) =>
  ({ points, numbers: [number = usual] }) => {
    const at = middle(points);
    return number === usual
      ? [disc(at, 0.12, colour)]
      : [disc(at, 0.2, colour), label(at, 0.32, number)];
  };

/**
 * Arrowheads at the four sides of a cell, pointing out of it or into it.
 * @type {(from: number, to: number) => Drawing}
 */
const fortress =
  (from, to) =>
  ({ points: [at] }) => [
    shade(at, 1),
    ...SIDES.map(([x, y]) => arrowhead(moved(at, x * from, y * from), moved(at, x * to, y * to))),
  ];

/** @type {(look: string) => Drawing} */
const cage =
  (look) =>
  ({ points, numbers }) => [
    ...outline(points, look),
    ...numbers.map((sum) => cornerLabel(points, sum)),
  ];

/** @type {Drawing} */
function arrow({ points, others }) {
  const nearest = points.reduce((a, b) =>
    distance(a, others[0]) <= distance(b, others[0]) ? a : b,
  );
  const path = [toward(nearest, others[0], BULB), ...others];
  const [first, last] = [points[0], points[points.length - 1]];
  const pill = rectangle(middle([first, last]), [distance(first, last) + 2 * BULB, 2 * BULB], {
    rx: BULB,
    transform: `rotate(${(Math.atan2(last[1] - first[1], last[0] - first[0]) * 180) / Math.PI} ${middle([first, last])})`,
  });
  return [pill, stroke(path), arrowhead(path[path.length - 2], path[path.length - 1])];
}

/** @type {Drawing} */
function littleKiller(clue) {
  if (!clue.outside) return cage("dotted")(clue);
  const [tail, tip] = [
    toward(clue.outside, clue.points[0], 0.33),
    toward(clue.points[0], clue.outside, 0.8),
  ];
  return [
    stroke([tail, tip]),
    arrowhead(tail, tip, 0.09),
    label(clue.outside, 0.38, clue.numbers[0]),
  ];
}

/** @type {Drawing} */
function quadruple({ points, numbers }) {
  const at = middle(points);
  const rows = numbers.length > 2 ? [numbers.slice(0, 2), numbers.slice(2)] : [numbers];
  const lines = rows.map((row, index) =>
    label(moved(at, 0, (index - (rows.length - 1) / 2) * 0.24), 0.27, digitsOf(row), "bare"),
  );
  return [disc(at, 0.3, "hollow"), ...lines];
}

/** @type {(frame: (at: Point) => SVGElement[]) => Drawing} */
const outside =
  (frame) =>
  ({ outside: at, numbers: [number] }) =>
    at ? [...frame(at), label(at, 0.45, number)] : [];

/**
 * By the names of their rules. A rule of the whole board has no drawing.
 * @type {Record<string, Drawing | undefined>}
 */
const DRAWINGS = {
  allowedpairs: thickLine,
  arrow,
  betweenline: lineBetween((at) => [disc(at, BULB)], "medium"),
  boxindexer: shadedCells,
  clone: clones,
  columnindexer: shadedCells,
  difference: dot("white", 1),
  doublearrow: lineBetween(ring),
  entropicline: thickLine,
  even: ({ points: [at] }) => [shade(at, 0.76)],
  extraregion: (clue) => [...shadedCells(clue), ...outline(clue.points)],
  givenPencilMarks: ({ points: [at], numbers }) => [
    label(moved(at, 0, 0.35), Math.min(0.26, 1.6 / digitsOf(numbers).length), digitsOf(numbers)),
  ],
  killercage: cage("dashed"),
  littlekillersum: littleKiller,
  lockout: lineBetween(diamond, "medium"),
  maximum: fortress(0, 0.46),
  minimum: fortress(1, 0.32),
  modularline: thickLine,
  nabner: thickLine,
  odd: ({ points: [at] }) => [disc(at, BULB, "shade")],
  palindrome: thickLine,
  quadruple,
  ratio: dot("black", 2),
  regionsumline: thickLine,
  renban: thickLine,
  rowindexer: shadedCells,
  sandwichsum: outside(() => []),
  skyscraper: outside((at) => [rectangle(at, [0.68, 0.68], {})]),
  thermometer: ({ points }) => [disc(points[0], BULB, "solid"), stroke(points, "solid")],
  whispers: thickLine,
  xsum: outside((at) => [disc(at, BULB)]),
  xv: ({ points, numbers: [sum] }) => [label(middle(points), 0.38, sum === 10 ? "X" : "V")],
  zipperline: thickLine,
};

/**
 * Only a clue that its colour tells from others of its shape takes the setter's.
 * @type {(rule: string, colour: Colour | null, clue: Placed) => SVGElement}
 */
export function drawn(rule, colour, clue) {
  const drawing = DRAWINGS[rule];
  const isTinted = colour && (drawing === thickLine || drawing === shadedCells);
  const style = isTinted ? `--own: ${cssOf([colour[0], colour[1], colour[2], 255])}` : null;
  return shape("g", { "data-rule": rule, style }, ...(drawing?.(clue) ?? []));
}
