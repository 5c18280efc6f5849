// Draws masks as rows of bits, with the highest on the left as in any binary number.

import { byId, classes, element, redraw, unseen } from "./dom.js";
import { ARRAYS, isIn, kindsOf, maskCount, masksOf } from "./recording.js";

/** @import { Attributes, Content } from "./dom.js" */
/** @import { Words } from "./english.js" */
/** @import { Moment } from "./recording.js" */

/**
 * @typedef {object} MaskLine
 * @property {Content[]} label
 * @property {number} mask
 * @property {boolean} tested Whether to pick out the bit of the digit being checked.
 * @property {Attributes} attributes
 */

/**
 * A table with a line for each mask: its label, its bits under their digits, and its value.
 * @param {Content} title
 * @param {MaskLine[]} lines
 * @param {Moment} moment
 * @param {Words} words
 */
export function maskTable(title, lines, moment, words) {
  const { scene, visit } = moment;
  const scale = placesOf(scene.size).map((place) => {
    // Bit 0 stands for no digit, least of all for one that is written 0.
    const symbol = scene.symbols[place] || (scene.symbols.includes("0") ? "-" : "0");
    const marks = { picked: place === visit?.digit, narrow: symbol.length > 1 };
    return element("span", { class: classes(marks) }, symbol);
  });
  const head = element(
    "tr",
    {},
    element("th", { scope: "col" }, title),
    element(
      "th",
      { scope: "col" },
      unseen(words.columns.bits),
      element("div", { class: "scale", "aria-hidden": true }, ...scale),
    ),
    element(
      "th",
      { scope: "col" },
      unseen(words.columns.value),
      element("span", { "aria-hidden": true }, "="),
    ),
  );
  const body = lines.map((line) =>
    element(
      "tr",
      line.attributes,
      element("th", { scope: "row" }, ...line.label),
      element("td", {}, bitsOf(line, moment, words)),
      element("td", { class: "value" }, String(line.mask)),
    ),
  );
  return element(
    "table",
    { class: "mask-table" },
    element("thead", {}, head),
    element("tbody", {}, ...body),
  );
}

/**
 * @param {Moment} moment
 * @param {Words} words
 */
export function drawMasks(moment, words) {
  const { scene, frame, visit } = moment;
  const tables = kindsOf(scene).map((kind) => {
    const lines = [...masksOf(scene, frame, kind)].map(([index, mask]) => {
      const tested = isIn(visit, [kind, index]);
      const label = [`[${index}]`, unseen(` ${words.unit([kind, index])}`)];
      return { label, mask, tested, attributes: { "aria-current": tested || null } };
    });
    const table = maskTable(ARRAYS[kind], lines, moment, words);
    table.dataset.kind = kind;
    return table;
  });
  byId("masks-title").textContent = words.masksTitle(maskCount(scene));
  redraw(byId("masks"), ...tables);
}

/**
 * A screen reader hears the digits that a mask holds, and not a string of ones and zeros.
 * @param {MaskLine} line
 * @param {Moment} moment
 * @param {Words} words
 */
function bitsOf({ mask, tested }, { scene, frame, visit }, words) {
  const places = placesOf(scene.size);
  const binary = mask.toString(2).padStart(places.length, "0");
  const bits = places.map((place, at) => {
    const [set, picked] = [binary[at] === "1", tested && place === visit?.digit];
    const clash = set && picked && frame.conflict !== null;
    return element("span", { class: classes({ set, picked, clash }) }, binary[at]);
  });
  const held = places.filter((_, at) => binary[at] === "1").reverse();
  const label = words.digitsIn(held.map((digit) => scene.symbols[digit]));
  return element("div", { class: "bits", role: "img", "aria-label": label }, ...bits);
}

/**
 * The bits of a mask from left to right, down to the unused bit 0.
 * @param {number} size
 */
function placesOf(size) {
  return Array.from({ length: size + 1 }, (_, at) => size - at);
}
