// What the binding takes and gives: see the module of `binding/src` that each is named for.

/** @import { Conflict, Layout, Unit } from "../page.js" */

/**
 * @typedef {object} Sheet A board as the address holds it.
 * @property {string} cells
 * @property {string | null} [givens]
 * @property {string | null} [rules]
 * @property {string | null} [symbols]
 * @property {string | null} [unchecked]
 * @property {string | null} [ignored]
 * @property {string | null} [solution]
 * @property {string | null} [title]
 * @property {string | null} [author]
 * @property {string | null} [drawing]
 * @property {string | null} [unlocked] Set while typing changes the givens. The binding passes over it.
 */

/**
 * Text that is the same in any language, an English template with its values, or a list.
 * @typedef {string
 *   | { template: string, values: Record<string, Phrase> }
 *   | { list: "and" | "or" | "comma", items: Phrase[] }} Phrase
 */

/** @typedef {[red: number, green: number, blue: number, opacity: number]} Colour Each is up to 255. */

/** @typedef {[x: number, y: number]} Point */

/**
 * @typedef {object} Clue
 * @property {string} rule
 * @property {string[][]} groups
 * @property {number[]} numbers
 * @property {["top" | "bottom" | "left" | "right", index: number] | null} edge
 * @property {Colour | null} colour
 */

/**
 * What a setter has drawn. Its lengths are in hundredths of a cell.
 * @typedef {{ line: { points: Point[], width: number, colour: Colour, isArrow: boolean } }
 *   | { shape: { outline: string, centre: Point, size: Point, angle: number, fill: Colour, edge: Colour } }
 *   | { text: { text: string, centre: Point, height: number, angle: number, colour: Colour } }
 *   | { cage: { centres: Point[], label: string, colour: Colour } }} Figure
 */

/**
 * @typedef {object} Faults
 * @property {string} board
 * @property {number[] | null} givens
 * @property {Clue[]} clues
 * @property {Figure[]} figures
 * @property {{ rule: string, colour: Colour | null, meaning: Phrase }[]} legend
 * @property {[rule: string, isOn: boolean][]} switches
 * @property {Conflict[]} conflicts
 * @property {{ cells: string[], words: Phrase }[]} violations
 * @property {number[]} lostGivens
 * @property {"empty" | "valid" | "solved" | "invalid" | "undecided"} verdict
 * @property {string[]} differing
 * @property {string[]} unchecked
 * @property {[name: string, prose: string][]} stated
 */

/** @typedef {Layout & Faults} Examined */

/**
 * @typedef {object} Counted
 * @property {"unique" | "ambiguous" | "unsolvable" | "undecided"} status
 * @property {number[] | null} solution
 * @property {Phrase | null} deadEnd
 */

/** @typedef {{ boards: number[][], differing: string[] }} Solutions */

/** @typedef {{ rating: number | null, at_least: boolean, technique: string | null }} Difficulty */

/** @typedef {[cell: string, digit: number, role: "placed" | "removed" | "pattern" | "other"]} Mark */

/**
 * @typedef {object} GuideStep A step, or the end of a reason.
 * @property {string | null} technique
 * @property {Phrase} words
 * @property {number[]} values
 * @property {Unit[]} units
 * @property {string[]} cells
 * @property {string[]} blockers
 * @property {Mark[]} marks
 */

/** @typedef {{ switch: [rule: string, isOn: boolean] } | { regions: number[] | null }} Change */

/**
 * @typedef {{ kind: "symbols" | "offset", value: string | null }
 *   | { kind: "box", value: number[] }
 *   | { kind: "ignore", value: string[] }
 *   | { kind: "mixedSizes" | "lines" }} Mend
 */

/** @typedef {{ line: number | null, why: Phrase, mends: Mend[] }} Refusal */

/**
 * @typedef {object} Pasted
 * @property {{ line: number, field: string | null, sheet: Sheet }[]} boards
 * @property {boolean} more
 * @property {number} unread
 * @property {Refusal | null} refusal
 */

export {};
