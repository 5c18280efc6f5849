// Draws each kind of clue as puzzles usually do. A unit of length is the side of a cell.

import { setAttributes } from "./page.js";

/** @import { Clue } from "./checker.js" */
/** @import { Attributes } from "./page.js" */

/** @typedef {[x: number, y: number]} Point */

/** @typedef {{ points: Point[], others: Point[], numbers: number[], edge: Clue["edge"], size: number }} Placed */

/** @typedef {(clue: Placed) => SVGElement[]} Drawing */

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/** @type {(points: Point[], look?: string) => SVGElement} */
const stroke = (points, look) => shape("polyline", { points: points.join(" "), class: look });

/** @type {(at: Point, r: number, look?: string) => SVGElement} */
const disc = ([cx, cy], r, look) => shape("circle", { cx, cy, r, class: look });

/** @type {(at: Point, side: number) => SVGElement} */
const square = ([x, y], side) =>
  shape("rect", { x: x - side / 2, y: y - side / 2, width: side, height: side, class: "shade" });

/** @type {(at: Point, height: number, text: string | number) => SVGElement} */
const label = ([x, y], height, text) => shape("text", { x, y, "font-size": height }, String(text));

/** @type {(at: Point, dx: number, dy: number) => Point} */
const moved = ([x, y], dx, dy) => [x + dx, y + dy];

/** @type {(from: Point, to: Point) => number} */
const distance = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);

/** @type {(from: Point, to: Point, length: number) => Point} */
function toward(from, to, length) {
  const share = length / (distance(from, to) || 1);
  return moved(from, (to[0] - from[0]) * share, (to[1] - from[1]) * share);
}

/** @type {(points: Point[]) => Point} */
const middle = (points) =>
  points.reduce((sum, [x, y]) => moved(sum, x / points.length, y / points.length), [0, 0]);

/** @type {(from: Point, tip: Point) => SVGElement} */
function arrowhead(from, tip) {
  const [x, y] = toward(tip, from, 0.13);
  const [dx, dy] = [x - tip[0], y - tip[1]];
  return stroke([[x - dy, y + dx], tip, [x + dy, y - dx]]);
}

/** @param {number[]} digits */
const digitsOf = (digits) => digits.join(digits.some((digit) => digit > 9) ? " " : "");

const BULB = 0.38;

/** @type {Drawing} */
const thickLine = ({ points }) => [stroke(points, "thick")];

/** @type {Drawing} */
const shadedCells = ({ points, others }) => [...points, ...others].map((at) => square(at, 1));

/** @type {(end: (at: Point) => SVGElement) => Drawing} */
const lineBetween =
  (end) =>
  ({ points }) => {
    const [first, last] = [points[0], points[points.length - 1]];
    const [start, stop] = [
      toward(first, points[1], BULB),
      toward(last, points[points.length - 2], BULB),
    ];
    return [stroke([start, ...points.slice(1, -1), stop]), end(first), end(last)];
  };

/** @type {(at: Point) => SVGElement} */
const diamond = (at) =>
  stroke(
    [
      [0, -1],
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ].map(([x, y]) => moved(at, x * 0.44, y * 0.44)),
  );

/** @type {(colour: "white" | "black", usual: number) => Drawing} */
const dot =
  (colour, usual) =>
  ({ points, numbers: [number] }) => {
    const at = middle(points);
    return number === usual
      ? [disc(at, 0.12, colour)]
      : [disc(at, 0.16, colour), label(at, 0.22, number)];
  };

const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/**
 * Arrowheads at the four sides of a cell, pointing out of it or into it.
 * @type {(from: number, to: number) => Drawing}
 */
const fortress =
  (from, to) =>
  ({ points: [at] }) => [
    square(at, 1),
    ...SIDES.map(([x, y]) => arrowhead(moved(at, x * from, y * from), moved(at, x * to, y * to))),
  ];

/** @type {Drawing} */
function cage({ points, numbers }) {
  const cells = new Set(points.map(String));
  const walls = points.flatMap((at) => {
    const has = (/** @type {number} */ x, /** @type {number} */ y) =>
      cells.has(String(moved(at, x, y)));
    return SIDES.filter(([x, y]) => !has(x, y)).map(([x, y]) => {
      // A wall stops short at an outer corner, and runs on at an inner one.
      const ends = [
        [y, x],
        [-y, -x],
      ].map(([alongX, alongY]) => {
        const reach = !has(alongX, alongY) ? 0.42 : has(x + alongX, y + alongY) ? 0.58 : 0.5;
        return moved(at, x * 0.42 + alongX * reach, y * 0.42 + alongY * reach);
      });
      return stroke(ends, "dashed");
    });
  });
  return [...walls, ...numbers.map((sum) => label(moved(points[0], -0.29, -0.33), 0.27, sum))];
}

/** @type {Drawing} */
function arrow({ points, others }) {
  const nearest = points.reduce((a, b) =>
    distance(a, others[0]) <= distance(b, others[0]) ? a : b,
  );
  const path = [toward(nearest, others[0], BULB), ...others];
  const pill = points.length > 1 ? [stroke(points, "thick")] : [];
  const head = arrowhead(path[path.length - 2], path[path.length - 1]);
  return [...pill, ...points.map((at) => disc(at, BULB)), stroke(path), head];
}

/** @type {Drawing} */
function littleKiller(clue) {
  const { points, numbers, size } = clue;
  const [[first, second], [sum]] = [points, numbers];
  const isOnRim = first.some((at) => at < 1 || at > size - 1);
  const isDiagonal = points.every((at, step) =>
    at.every((own, axis) => Math.abs(own - first[axis]) === step),
  );
  if (!isOnRim || !isDiagonal) return cage(clue);
  // A corner by itself is a diagonal of one cell, which is pointed at from above or below.
  const [x, y] = second
    ? [first[0] - second[0], first[1] - second[1]]
    : [first[0] < 1 ? 1 : -1, first[1] < size / 2 ? -1 : 1];
  const [tail, tip] = [moved(first, x * 0.72, y * 0.72), moved(first, x * 0.56, y * 0.56)];
  return [
    stroke([tail, tip]),
    arrowhead(tail, tip),
    label(moved(first, x * 0.92, y * 0.92), 0.32, sum),
  ];
}

/** @type {Drawing} */
function outside({ edge, numbers: [number], size }) {
  if (!edge) return [];
  const along = edge[1] + 0.5;
  /** @type {Record<typeof edge[0], Point>} */
  const places = {
    top: [along, -0.35],
    bottom: [along, size + 0.35],
    left: [-0.35, along],
    right: [size + 0.35, along],
  };
  return [label(places[edge[0]], 0.42, number)];
}

/**
 * By the names of their rules. A rule of the whole board has no drawing.
 * @type {Record<string, Drawing | undefined>}
 */
const DRAWINGS = {
  allowedpairs: thickLine,
  arrow,
  betweenline: lineBetween((at) => disc(at, BULB)),
  boxindexer: shadedCells,
  clone: shadedCells,
  columnindexer: shadedCells,
  difference: dot("white", 1),
  doublearrow: lineBetween((at) => disc(at, BULB)),
  entropicline: thickLine,
  even: ({ points: [at] }) => [square(at, 0.76)],
  extraregion: shadedCells,
  givenPencilMarks: ({ points: [at], numbers }) => [
    label(moved(at, 0, 0.36), 0.2, digitsOf(numbers)),
  ],
  killercage: cage,
  littlekillersum: littleKiller,
  lockout: lineBetween(diamond),
  maximum: fortress(0, 0.46),
  minimum: fortress(1, 0.32),
  modularline: thickLine,
  nabner: thickLine,
  odd: ({ points: [at] }) => [disc(at, BULB, "shade")],
  palindrome: thickLine,
  quadruple: ({ points, numbers }) => [
    disc(middle(points), 0.28, "hollow"),
    label(middle(points), 0.2, digitsOf(numbers)),
  ],
  ratio: dot("black", 2),
  regionsumline: thickLine,
  renban: thickLine,
  rowindexer: shadedCells,
  sandwichsum: outside,
  skyscraper: outside,
  thermometer: ({ points }) => [
    disc(points[0], BULB, "shade"),
    stroke([toward(points[0], points[1], BULB + 0.05), ...points.slice(1)], "thick"),
  ],
  whispers: thickLine,
  xsum: outside,
  xv: ({ points, numbers: [sum] }) => [label(middle(points), 0.32, sum === 10 ? "X" : "V")],
  zipperline: thickLine,
};

/**
 * Whether only its colour tells it from others of its shape.
 * @param {string} rule
 */
export const isColoured = (rule) => DRAWINGS[rule] === thickLine || DRAWINGS[rule] === shadedCells;

/** @param {Clue} clue */
export const standsOutside = ({ rule }) =>
  DRAWINGS[rule] === outside || DRAWINGS[rule] === littleKiller;

/** @type {(name: string) => Point} */
function centreOf(name) {
  const [row, column] = name.slice(1).split("c").map(Number);
  return [column - 0.5, row - 0.5];
}

/**
 * @param {Clue} clue
 * @param {number} size
 */
export function drawingOf({ rule, groups, numbers, edge }, size) {
  const [points = [], others = []] = groups.map((group) => group.map(centreOf));
  const parts = DRAWINGS[rule]?.({ points, others, numbers, edge, size }) ?? [];
  return shape("g", { "data-rule": rule }, ...parts);
}
