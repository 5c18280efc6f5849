// A sheet as the fields of an address, and back.

/** @import { Sheet } from "./checker.js" */

/** @type {(keyof Sheet)[]} */
const SHEET_FIELDS = [
  "cells",
  "givens",
  "rules",
  "symbols",
  "unchecked",
  "ignored",
  "solution",
  "unlocked",
];
const VIEW_FIELDS = ["step", "board", "code", "lang"];
/** Version 0.1.0 told of all the unchecked rules in one sentence, under this name. */
const CAVEAT = "caveat";

/** @type {(cells: string) => Sheet} */
export const plainSheet = (cells) => ({
  cells,
  givens: null,
  rules: null,
  symbols: null,
  unchecked: null,
  ignored: null,
  solution: null,
});

export const EMPTY = plainSheet(".".repeat(81));

/**
 * It throws at a field that it does not know, which could be a rule.
 * @param {URLSearchParams} fields
 * @returns {Sheet}
 */
export function sheetIn(fields) {
  const unknown = [...fields.keys()].find(
    (name) => ![...SHEET_FIELDS, ...VIEW_FIELDS, CAVEAT].includes(name),
  );
  if (unknown !== undefined) throw new Error(`it has the unknown field ${JSON.stringify(unknown)}`);
  const [cells, givens, rules, symbols, unchecked, ignored, solution, unlocked] = SHEET_FIELDS.map(
    (name) => fields.get(name),
  );
  const caveat = fields.get(CAVEAT);
  return {
    cells: cells ?? givens ?? EMPTY.cells,
    givens,
    rules,
    symbols,
    unchecked: unchecked ?? (caveat ? JSON.stringify([[CAVEAT, caveat]]) : null),
    ignored: ignored === "1" ? ignored : null,
    solution,
    unlocked: givens !== null && unlocked === "1" ? unlocked : null,
  };
}

/** @type {(one: Sheet, other: Sheet) => boolean} */
export const isSame = (one, other) =>
  SHEET_FIELDS.every((name) => (one[name] ?? null) === (other[name] ?? null));

/**
 * The changes that make an address show this sheet in the checker. A blank is written 0, since a
 * dot at the end of a link is often taken for that of a sentence.
 * @param {Sheet} sheet
 * @param {URLSearchParams} old
 */
export function fieldsFor(sheet, old) {
  const stale = [...old.keys()].filter((name) => name !== "lang" && name !== "code");
  const [cells, givens] = [sheet.cells, sheet.givens].map(
    (text) => text?.replaceAll(".", "0") ?? null,
  );
  return { ...Object.fromEntries(stale.map((name) => [name, null])), ...sheet, cells, givens };
}

/**
 * The fields of a text that is a link to this site, wherever that is hosted.
 * @param {string} text
 */
export function fieldsOfLink(text) {
  const [, hash] = text.trim().match(/^[^\s#]*#(\S+)$/) ?? [];
  const fields = new URLSearchParams(hash);
  return fields.has("cells") || fields.has("givens") ? fields : null;
}
