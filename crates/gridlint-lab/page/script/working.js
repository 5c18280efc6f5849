// Writes out the arithmetic of one step. At the start it shows the same lines, not yet filled in.

import { maskTable } from "./bits.js";
import { byId, element, prose, redraw, unseen } from "./dom.js";
import { ARRAYS, masksOf, quotientIn } from "./recording.js";

/** @import { MaskLine } from "./bits.js" */
/** @import { Content } from "./dom.js" */
/** @import { Words } from "./english.js" */
/** @import { Moment, Visit } from "./recording.js" */

/**
 * @param {Moment} moment
 * @param {Words} words
 */
export function drawWorking(moment, words) {
  const { scene, frame, visit } = moment;
  const outcome = frame.conflict ? "rejected" : visit ? "accepted" : "start";
  redraw(
    byId("working"),
    stage(words.makeBit, element("p", { class: "formula" }, bitFormula(visit))),
    stage(words.findTile(scene.boxShape ? "box" : "region"), ...tileWorking(moment, words)),
    stage(
      words.test,
      maskTable(unseen(words.columns.mask), testLines(moment, words), moment, words),
      element("p", { "data-outcome": outcome }, ...prose(words.outcome[outcome])),
    ),
  );
}

/**
 * @param {string} title
 * @param {Content[]} content
 */
function stage(title, ...content) {
  return element("li", {}, element("h3", {}, title), ...content);
}

/** @param {Visit | null} visit */
function bitFormula(visit) {
  if (!visit) return "bit = 1 << digit";
  const { symbol, digit, bit } = visit;
  const meaning = symbol === String(digit) ? "" : `'${symbol}' → ${digit}: `;
  return `${meaning}bit = 1 << ${digit} = ${bit}`;
}

/**
 * How `r` and `c` give the box, beside a map of the boxes. A jigsaw looks its region up.
 * @param {Moment} moment
 * @param {Words} words
 */
function tileWorking({ scene, listing, visit }, words) {
  const [r, c, b] = visit?.units.map(([, index]) => index) ?? [];
  const lines = [visit ? `${visit.name}: r = ${r}, c = ${c}` : "r = ?, c = ?"];
  const result = visit ? `${b} → ${words.unit(visit.units[2])}` : "?";
  const maps = [];
  if (scene.boxShape) {
    const [rows, columns] = scene.boxShape;
    /** @type {(r: number | string, c: number | string) => string} */
    const formula = (r, c) =>
      `${quotientIn(listing, r, rows)} * ${rows} + ${quotientIn(listing, c, columns)}`;
    lines.push(`b = ${formula("r", "c")}`, `  = ${formula(r ?? "?", c ?? "?")}`);
    maps.push(boxMap(scene.size, rows, b));
  } else {
    lines.push("b = region[r][c]");
  }
  lines.push(`  = ${result}`);
  const formulas = element(
    "p",
    { class: "formula" },
    ...lines.map((line) => element("span", {}, line)),
  );
  const note = scene.boxShape ? words.fromZero(listing) : words.noFormula;
  return [
    element("div", { id: "tile" }, formulas, ...maps),
    element("p", { class: "aside" }, ...prose(note)),
  ];
}

/**
 * @param {number} count
 * @param {number} across
 * @param {number | undefined} current
 */
function boxMap(count, across, current) {
  const boxes = Array.from({ length: count }, (_, index) =>
    element("span", { "data-kind": index === current ? "box" : null }, String(index)),
  );
  const map = element("div", { class: "box-map", "aria-hidden": true }, ...boxes);
  map.style.setProperty("--across", String(across));
  return map;
}

/**
 * The test as a sum on paper: the masks as the step found them, their union, the bit, the result.
 * @param {Moment} moment
 * @param {Words} words
 * @returns {MaskLine[]}
 */
function testLines({ scene, visit }, { terms }) {
  const units = visit?.units ?? scene.cells[0].units.slice(0, 3);
  const masks = units.map(([kind, index], at) => ({
    label: [`${at > 0 ? "|" : " "} ${ARRAYS[kind]}[${visit ? index : "rcb"[at]}]`],
    mask: (visit && masksOf(scene, visit.before, kind).get(index)) ?? 0,
    tested: true,
    attributes: { "data-kind": kind },
  }));
  /** @type {(label: string, term: "seen" | "bit" | "overlap") => MaskLine} */
  const line = (label, term) => ({
    label: [label],
    mask: visit?.[term] ?? 0,
    tested: term !== "bit",
    attributes: { "data-term": term },
  });
  return [
    ...masks,
    line(`= ${terms.seen}`, "seen"),
    line("& bit", "bit"),
    line(`= ${terms.overlap}`, "overlap"),
  ];
}
