// Works out where on the board, or beside it, each clue is drawn.

import { drawn } from "./clues.js";
import { moved, toward } from "./svg.js";

/** @import { Clue, Point } from "../binding/types.js" */

/** How much further out a number stands for each that has its place already. */
const STACKED = 0.85;

/**
 * @param {Clue[]} clues
 * @param {number} size
 */
export function drawingsOf(clues, size) {
  const families = familiesOf(clues.filter(({ rule }) => rule === "clone"));
  /** @type {Map<string, number>} */
  const taken = new Map();
  const crowdAt = (/** @type {Point} */ at) => taken.get(String(at)) ?? 0;

  return clues.map(({ rule, groups, numbers, edge, colour }) => {
    const [points = [], others = []] = groups.map((group) => group.map(centreOf));
    const family = families.findIndex((all) => all.has(shapeOf(groups[0])));
    const ways = edge
      ? [wayIn(edge, size)]
      : rule === "littlekillersum"
        ? diagonalWays(points, size)
        : [];
    const [way] = ways.toSorted(([one], [other]) => crowdAt(one) - crowdAt(other));
    if (!way) return drawn(rule, colour, { points, others, numbers, family });

    const [spot, first] = way;
    const outside = toward(spot, first, -STACKED * crowdAt(spot));
    taken.set(String(spot), crowdAt(spot) + 1);
    return drawn(rule, colour, { points: [first], outside, others, numbers, family });
  });
}

/** @type {(name: string) => Point} */
function centreOf(name) {
  const [row, column] = name.slice(1).split("c").map(Number);
  return [column - 0.5, row - 0.5];
}

/** @typedef {[outside: Point, first: Point]} Way A place for a number, and the cell that it looks at. */

/** @type {(edge: NonNullable<Clue["edge"]>, size: number) => Way} */
function wayIn([side, index], size) {
  const [out, first] = side === "top" || side === "left" ? [-0.5, 0.5] : [size + 0.5, size - 0.5];
  const along = index + 0.5;
  return side === "top" || side === "bottom"
    ? [
        [along, out],
        [along, first],
      ]
    : [
        [out, along],
        [first, along],
      ];
}

/**
 * A whole diagonal may be pointed at from either end. Any other group of cells has no end.
 * @type {(points: Point[], size: number) => Way[]}
 */
function diagonalWays(points, size) {
  const isOutside = (/** @type {Point} */ at) => at.some((own) => own < 0 || own > size);
  const [first, last] = [points[0], points[points.length - 1]];
  return [
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
  ].flatMap(([x, y]) => {
    const [before, after] = [moved(first, -x, -y), moved(last, x, y)];
    const isAlong = points.every(
      (at, step) => String(at) === String(moved(first, x * step, y * step)),
    );
    return isAlong && isOutside(before) && isOutside(after)
      ? [
          [before, first],
          [after, last],
        ]
      : [];
  });
}

const shapeOf = (/** @type {string[]} */ cells = []) => String(cells.toSorted());

/**
 * Each clone is a pair of shapes. Pairs that share a shape are one family.
 * @param {Clue[]} clones
 */
function familiesOf(clones) {
  /** @type {Set<string>[]} */
  let families = [];
  for (const shapes of clones.map(({ groups }) => groups.map((cells) => shapeOf(cells)))) {
    const kin = families.filter((family) => shapes.some((own) => family.has(own)));
    const joined = new Set([...shapes, ...kin.flatMap((family) => [...family])]);
    families = [...families.filter((family) => !kin.includes(family)), joined];
  }
  return families;
}
