// Every word of the page, in English. Units are given by index, and shown by number.

import { quotientIn } from "./recording.js";

/** @import { Conflict, Kind, Listing, Scene, Unit, Visit } from "./recording.js" */

/** @typedef {typeof english} Words */

const englishList = new Intl.ListFormat("en-GB");
const englishChoice = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** @param {Unit} unit */
const englishUnit = ([kind, index]) => `${kind} ${index + 1}`;

export const english = {
  tag: "en",
  name: "English",

  /** For elements with a `data-text` or a `data-label`, and for the states of a cell. */
  labels: {
    title: "How a bitmask scan checks a Sudoku",
    darkTheme: "Dark theme",
    controls: "Playback",
    first: "First step",
    back: "Previous step",
    play: "Play",
    pause: "Pause",
    next: "Next step",
    last: "Last step",
    seek: "Step",
    speed: "Speed",
    board: "Board",
    blank: "blank",
    waiting: "not checked",
    current: "being checked",
    clear: "checked, clear",
    conflict: "in conflict",
    skipped: "never reached",
    unreached: "in a later conflict",
    working: "This step",
    masksHint: "A 1 under a digit means “seen here”.",
    code: "Code",
    verdict: "Verdict",
    valid: "Valid",
    invalid: "Invalid",
    undecided: "Not known yet",
    ideas: "Why it works",
    keys: "Keys: `←` `→` step, `Space` plays or pauses, `Home` and `End` jump.",
    origin: "Every frame was recorded from the real scan by `gridlint trace`.",
  },

  /** @param {number} masks */
  lede: (masks) =>
    `One pass over the cells, with ${masks} integers that remember which digits have been seen where.`,
  origins: {
    typed: "Your board",
    example: "An example",
    /** @param {number} line */
    piped: (line) => `Line ${line} of the input`,
  },
  /** @param {number} shown */
  more: (shown) => `These are the first ${shown} boards. The input has more.`,
  /** @type {(step: number, steps: number) => string} */
  position: (step, steps) => `Step ${step} of ${steps}`,
  /** @param {number} masks */
  masksTitle: (masks) => `All ${masks} masks, after this step`,
  unit: englishUnit,
  /** @param {string[]} symbols */
  digitsIn: (symbols) => (symbols.length > 0 ? `has ${englishList.format(symbols)}` : "empty"),
  columns: { mask: "mask", bits: "bits", value: "value" },

  /** @param {number} masks */
  start: (masks) =>
    `All ${masks} masks start at 0: nothing has been seen. The scan will go row by row, and skip the blanks.`,
  /** @param {Visit} visit */
  accepted: ({ name, digit, symbol, units }) =>
    `**${name}** holds **${symbol}**. There is none yet in ${englishChoice.format(units.map(englishUnit))}, so the scan sets bit ${digit} in each of their masks.`,
  /** @type {(visit: Visit, conflict: Conflict) => string} */
  rejected: ({ name, digit, symbol }, { unit, index, cells }) =>
    `**${name}** holds **${symbol}**, but bit ${digit} of **${unit} ${index}** is already set, by the ${symbol} at **${cells[0]}**. The scan stops: the board is **invalid**.`,
  finished: " No filled cell is left: the board is **valid**.",

  makeBit: "Turn the digit into a bit",
  /** @param {Kind} kind */
  findTile: (kind) => `Find the ${kind}`,
  /** @param {Listing} code */
  fromZero: (code) =>
    `Code counts from 0. In ${code.name}, \`${quotientIn(code, 7, 3)}\` is 2: the remainder is dropped.`,
  noFormula: "A jigsaw has no formula: a table gives each cell’s region.",
  test: "Test all its masks at once",
  terms: { seen: "seen", overlap: "repeat" },
  outcome: {
    start: "0 will mean new, and anything else a repeat.",
    accepted: "**Zero:** the digit is new. Set its bit with `|=`.",
    rejected: "**Not zero:** the digit is a repeat. Stop.",
  },

  /** @param {Scene} scene */
  caveat: ({ size, boxShape, frames }) =>
    `**This code is for the classic 9×9 rules, and cannot check this board**, which is ${size}×${size} with ${
      boxShape ? `${boxShape.join("×")} boxes` : "jigsaw regions"
    }${["", " and one diagonal", " and two diagonals"][frames[0].diagonals?.length ?? 0]}. The marked lines show the same stage of the scan.`,

  /** @param {string[]} symbols */
  otherSymbols: (symbols) =>
    `**This code reads the digits 1 to 9, and cannot check this board** as it is written. The scan takes ${symbols[1]} for 1, ${symbols[2]} for 2, and so on.`,

  /** @type {(checked: number, filled: number) => string} */
  pending: (checked, filled) =>
    `${checked} of ${filled} filled cells checked, with no repeat so far. One repeat ends the scan; otherwise it must see them all.`,
  /** @param {number} cells */
  allClear: (cells) =>
    `No digit repeats among the filled cells (${cells} checked). That alone does not promise a solution.`,
  solved: "No digit repeats, and no cell is blank: the board is solved.",
  /** @type {(conflict: Conflict, symbols: string[]) => string} */
  clash: ({ unit, index, digit, cells }, symbols) =>
    `${symbols[digit]} appears ${cells.length === 2 ? "twice" : `${cells.length} times`} in ${unit} ${index} (${cells.join(", ")})`,
  /** @param {number} count */
  unreached: (count) =>
    `The scan stopped before it could reach ${count === 1 ? "one more conflict" : `${count} more conflicts`}:`,
  /** @type {(first: string, others: number) => string} */
  later: (first, others) =>
    `a later conflict, past the stop: ${first}${others > 0 ? `, and ${others} more` : ""}`,

  /** @param {Listing} code */
  ideas: (code) => [
    {
      title: "An integer is a set",
      text: "Let bit `d` stand for digit `d`. A row that has seen 3, 7 and 8 is then `0110001000` in binary, or 392. Digits are counted from 1, so bit 0 is never used.",
    },
    {
      title: "One test asks every question",
      text: "`|` pools what the cell’s row, column and box have seen. `& bit` wipes out every digit but this one. If anything is left, it has been seen before.",
    },
    {
      title: "Division finds the box",
      text: `On a 9×9 board, \`${quotientIn(code, "r", 3)}\` says which band of boxes and \`${quotientIn(code, "c", 3)}\` which box along it. Each band above holds three boxes, so the box is three times the first, plus the second.`,
    },
    {
      title: "One pass is enough",
      text: "Of two cells that clash, one comes first and leaves its bit behind. The other is sure to find it. So no cell is read twice, and no repeat slips through.",
    },
  ],
};
