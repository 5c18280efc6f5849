// Draws what a setter has drawn. It comes as numbers and text, so it can be nothing but shapes and text.

import { arrowhead, cornerLabel, cssOf, label, outline, rectangle, shape, stroke } from "./svg.js";

/** @import { Figure, Point } from "../binding/types.js" */

/** @type {(hundredths: Point) => Point} */
const inCells = ([x, y]) => [x / 100, y / 100];

/**
 * Lines and large shapes lie under the grid, so that they hide neither its walls nor its marks.
 * @param {Figure} figure
 */
export const isUnder = (figure) =>
  "line" in figure
    ? !figure.line.isArrow
    : "shape" in figure && Math.max(...figure.shape.size) >= 60;

/** @param {Figure} figure */
export function drawingOf(figure) {
  if ("line" in figure) {
    const { width, colour, isArrow } = figure.line;
    const points = figure.line.points.map(inCells);
    const [before, tip] = points.slice(-2);
    const head = isArrow && tip ? [arrowhead(before, tip, 0.11)] : [];
    return group({ stroke: cssOf(colour), "stroke-width": width / 100 }, stroke(points), ...head);
  }
  if ("cage" in figure) {
    const { label, colour } = figure.cage;
    const centres = figure.cage.centres.map(inCells);
    const corner = label && centres.length > 0 ? [cornerLabel(centres, label)] : [];
    return group({ stroke: cssOf(colour) }, ...outline(centres, "dashed"), ...corner);
  }
  if ("text" in figure) {
    const { text, centre, height, angle, colour } = figure.text;
    const attributes = { color: cssOf(colour), transform: `rotate(${angle} ${inCells(centre)})` };
    return group(attributes, label(inCells(centre), height / 100, text, "own"));
  }
  const { centre, size, angle, fill, edge } = figure.shape;
  const [width, height] = inCells(size).map(Math.abs);
  const round = Math.min(width, height) / 2;
  const [rx, ry] =
    { ellipse: [width / 2, height / 2], pill: [round, round] }[figure.shape.outline] ?? [];
  const attributes = {
    fill: cssOf(fill),
    stroke: cssOf(edge),
    transform: `rotate(${angle} ${inCells(centre)})`,
  };
  return group(attributes, rectangle(inCells(centre), [width, height], { rx, ry }));
}

/** @type {(attributes: Record<string, string | number>, ...parts: SVGElement[]) => SVGElement} */
const group = (attributes, ...parts) => shape("g", { class: "figure", ...attributes }, ...parts);
