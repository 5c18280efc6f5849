// Points and plain shapes. A unit of length is the side of a cell.

import { setAttributes } from "../page.js";

/** @import { Colour, Point } from "../binding/types.js" */
/** @import { Attributes } from "../page.js" */

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/** @type {(points: Point[], look?: string) => SVGElement} */
export const stroke = (points, look) =>
  shape("polyline", { points: points.join(" "), class: look });

/** @type {(at: Point, r: number, look?: string) => SVGElement} */
export const disc = ([cx, cy], r, look) => shape("circle", { cx, cy, r, class: look });

/** @type {(at: Point, size: Point, attributes: Attributes) => SVGElement} */
export const rectangle = ([x, y], [width, height], attributes) =>
  shape("rect", { x: x - width / 2, y: y - height / 2, width, height, ...attributes });

/**
 * It is set large and scaled down, since browsers round or refuse the size of very small type.
 * @type {(at: Point, height: number, text: string | number, look?: string) => SVGElement}
 */
export const label = (at, height, text, look) =>
  shape("text", { transform: `translate(${at}) scale(${height / 20})`, class: look }, String(text));

/** @param {Colour} colour */
export const cssOf = ([red, green, blue, opacity]) =>
  `rgb(${red} ${green} ${blue} / ${opacity / 255})`;

/** @type {(at: Point, dx: number, dy: number) => Point} */
export const moved = ([x, y], dx, dy) => [x + dx, y + dy];

/** @type {(from: Point, to: Point) => number} */
export const distance = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);

/** @type {(from: Point, to: Point, length: number) => Point} */
export function toward(from, to, length) {
  const share = length / (distance(from, to) || 1);
  return moved(from, (to[0] - from[0]) * share, (to[1] - from[1]) * share);
}

/** @type {(points: Point[]) => Point} */
export const middle = (points) =>
  points.reduce((sum, [x, y]) => moved(sum, x / points.length, y / points.length), [0, 0]);

/** @type {(from: Point, tip: Point, length?: number) => SVGElement} */
export function arrowhead(from, tip, length = 0.13) {
  const [x, y] = toward(tip, from, length);
  const [dx, dy] = [x - tip[0], y - tip[1]];
  return stroke([[x - dy, y + dx], tip, [x + dy, y - dx]]);
}

export const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/**
 * A line just inside the edge of some cells.
 * @type {(centres: Point[], look?: string) => SVGElement[]}
 */
export function outline(centres, look) {
  const cells = new Set(centres.map(String));
  return centres.flatMap((at) => {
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
      return stroke(ends, look);
    });
  });
}

/**
 * Small text in the top left corner of the first of some cells.
 * @type {(centres: Point[], text: string | number) => SVGElement}
 */
export function cornerLabel(centres, text) {
  const [first] = centres.toSorted((a, b) => a[1] - b[1] || a[0] - b[0]);
  return label(moved(first, -0.45, -0.32), 0.3, text, "corner");
}
