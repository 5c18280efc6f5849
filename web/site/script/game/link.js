// A sheet as the fields of an address, and back.

/** @import { Sheet } from "../binding/types.js" */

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
  "title",
  "author",
  "drawing",
];
const VIEW_FIELDS = ["step", "board", "code", "lang"];
/** Version 0.1.0 told of all the unchecked rules in one sentence, under this name. */
const CAVEAT = "caveat";

/** @type {Sheet} */
export const EMPTY = { cells: ".".repeat(81) };

/**
 * Each could be a rule.
 * @param {URLSearchParams} fields
 */
export const unknownIn = (fields) =>
  [...new Set(fields.keys())].filter(
    (name) => ![...SHEET_FIELDS, ...VIEW_FIELDS, CAVEAT].includes(name),
  );

/**
 * @param {URLSearchParams} fields
 * @returns {Sheet}
 */
export function sheetIn(fields) {
  const [givens, caveat] = [fields.get("givens"), fields.get(CAVEAT)];
  const isSet = (/** @type {string} */ name) => fields.get(name) === "1";
  return {
    ...Object.fromEntries(SHEET_FIELDS.map((name) => [name, fields.get(name)])),
    cells: fields.get("cells") ?? givens ?? EMPTY.cells,
    unchecked: fields.get("unchecked") ?? (caveat ? JSON.stringify([[CAVEAT, caveat]]) : null),
    ignored: isSet("ignored") ? "1" : null,
    unlocked: givens !== null && isSet("unlocked") ? "1" : null,
  };
}

/**
 * With more rules that are not checked, of which only the names are known. Its own must be sound.
 * @type {(sheet: Sheet, names: string[]) => Sheet}
 */
export const withUnchecked = (sheet, names) => ({
  ...sheet,
  unchecked: JSON.stringify([
    ...JSON.parse(sheet.unchecked ?? "[]"),
    ...names.map((name) => [name, ""]),
  ]),
  ignored: null,
});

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
  const changes = [
    ...stale.map((name) => [name, null]),
    ...SHEET_FIELDS.map((name) => [name, sheet[name] ?? null]),
  ];
  return { ...Object.fromEntries(changes), cells, givens };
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
