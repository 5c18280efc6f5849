// Every word of the checker, in English. The view of the scan has its own.

/** @import { Clue, Violation } from "./checker.js" */

/** @typedef {typeof english} SiteWords */

/** @type {Record<string, string | undefined>} */
const RULES = {
  allowedpairs: "Allowed pairs",
  antiking: "Anti-king",
  antiknight: "Anti-knight",
  arrow: "Arrow",
  betweenline: "Between line",
  boxindexer: "Box indexer",
  clone: "Clones",
  columnindexer: "Column indexer",
  "diagonal+": "Rising diagonal",
  "diagonal-": "Falling diagonal",
  difference: "Difference dot",
  disjointgroups: "Disjoint groups",
  doublearrow: "Double arrow",
  entropicline: "Entropic line",
  even: "Even cell",
  extraregion: "Extra region",
  givenPencilMarks: "Given candidates",
  killercage: "Killer cage",
  littlekillersum: "Little killer",
  lockout: "Lockout line",
  maximum: "Maximum",
  minimum: "Minimum",
  modularline: "Modular line",
  nabner: "Nabner line",
  negative: "All dots or XV are given",
  nonconsecutive: "Non-consecutive",
  odd: "Odd cell",
  palindrome: "Palindrome",
  quadruple: "Quadruple",
  ratio: "Ratio dot",
  regionsumline: "Region sum line",
  renban: "Renban line",
  rowindexer: "Row indexer",
  sandwichsum: "Sandwich sum",
  skyscraper: "Skyscrapers",
  thermometer: "Thermometer",
  whispers: "Whispers line",
  xsum: "X-sum",
  xv: "X or V",
  zipperline: "Zipper line",
};

const SIDES = {
  top: "above column",
  bottom: "below column",
  left: "left of row",
  right: "right of row",
};

/** @param {string} rule */
const ruleName = (rule) => RULES[rule] ?? rule;

export const english = {
  title: "gridlint: check a Sudoku",
  leave: "← Back to the board",

  /** For elements with a `data-text` or a `data-label`, for buttons, and for the states of a cell. */
  labels: {
    intro: "Type or paste a board, and see where it goes wrong.",
    board: "Board",
    keypad: "Digits",
    erase: "Erase",
    blank: "blank",
    given: "given",
    conflict: "in conflict",
    wrong: "wrong",
    verdict: "Verdict",
    lock: "Lock the givens",
    unlock: "Unlock the givens",
    reveal: "Show the solution",
    conceal: "Hide the solution",
    solution: "Solution",
    watch: "Watch the scan",
    noScan:
      "The bitmask scan knows only rows, columns, boxes and diagonals, so it cannot show this puzzle.",
    stated: "What the puzzle also says",
    notShown: "This is drawn or marked in the original, and is not shown here.",
    ignore: "There is no further rule",
    heed: "There may be a further rule",
    ignored: "This is taken to hold no further rule, so the verdict passes over it.",
    rules: "Variant rules",
    clues: "Every clue",
    paste: "Paste a board",
    pasteHint:
      "81 digits and dots, a drawn grid, CSV, JSON, or a link from f-puzzles, SudokuMaker, SudokuPad or the Interactive Sudoku Solver.",
    read: "Read the text",
    reading: "Reading…",
    keepRules: "Judge it by them",
    example: "Example",
    undo: "Undo",
    redo: "Redo",
    fresh: "New board",
    size: "Size of the new board",
    keys: "Keys: arrows move, a digit fills a cell, `Delete` erases it, `Ctrl+Z` undoes, `Ctrl+Y` redoes.",
    privacy: "Nothing is sent anywhere. The address holds the board: copy it to share.",
  },

  verdicts: {
    empty: "Empty",
    valid: "Valid",
    solved: "Solved",
    invalid: "Invalid",
    undecided: "Undecided",
    pending: "Checking…",
    astray: "Valid, but with a wrong entry",
    stuck: "Valid, but unsolvable",
  },
  meanings: {
    empty: "Pick a cell and type a digit.",
    valid: "No filled cells clash.",
    solved: "Every cell is filled, and no rule is broken.",
    undecided: "No checked rule is broken.",
    pending: "Looking for the puzzle's solution.",
  },
  /** @param {Violation} violation */
  violation: ({ message }) => message.replace(/^[a-z](?!\d)/, (first) => first.toUpperCase()),
  /** @type {(cell: string, symbol: string) => string} */
  lostGiven: (cell, symbol) => `${cell} does not hold its given, ${symbol}`,
  /** @param {number} count */
  moreFaults: (count) => `And ${count} more, all marked on the board.`,
  /** @param {number} count */
  differs: (count) =>
    `It differs from the puzzle's known solution in ${count === 1 ? "1 cell" : `${count} cells`}`,
  /** @type {(names: string[], isLocked: boolean) => string} */
  unchecked: (names, isLocked) =>
    `${new Intl.ListFormat("en").format(names.map((name) => `“${name}”`))} may hold a rule that is not checked. ` +
    `If there is no further rule, say so below.${isLocked ? "" : " Locking the givens may also decide it."}`,

  searching: "Counting solutions…",
  /** @param {boolean} isLocked */
  solutions(isLocked) {
    const subject = isLocked ? "The puzzle" : "It";
    return {
      unique: `${subject} has **one solution**.`,
      ambiguous: `${subject} has **several solutions**.`,
      unsolvable: `${subject} has **no solution**.`,
      undecided: "The search gave up, so the number of solutions is **not known**.",
    };
  },
  uncounted: "The checked rules do not settle it, so the number of solutions is **not known**.",
  /** @param {string} cell */
  noDigit: (cell) => ` No digit fits ${cell}.`,
  /** @type {(unit: string, symbol: string) => string} */
  noPlace: (unit, symbol) => ` There is no place for ${symbol} in ${unit}.`,

  judging: "Checking your entries…",
  unjudged: "The search gave up, so your entries are **not checked** against a solution.",
  noKnownSolution: "No solution is known, so your entries are **not checked** against one.",
  noMistakes: "**None of your entries is wrong.**",
  /** @type {(cells: string[], isUnique: boolean) => string} */
  mistakes: (cells, isUnique) =>
    isUnique
      ? `**${cells.length === 1 ? "1 entry is" : `${cells.length} entries are`} wrong:** ${cells.join(", ")}.`
      : `**No solution has all your entries.** The fewest to erase: ${cells.join(", ")}.`,

  replaced: {
    puzzle: "The givens and rules of the puzzle no longer apply: this board came without them.",
    givens: " It changes or lacks some of those givens.",
    board: "Your board has been replaced by the givens and rules of this puzzle.",
  },

  badLink: "This link holds no board: ",
  badText: "The board is unchanged: ",
  tooLong: "the text is longer than 1 MiB. For a file of many boards, use the gridlint command.",
  /** @type {(count: number, more: boolean) => string} */
  among: (count, more) =>
    more
      ? `The text has more than ${count} boards. Of its first ${count}, show`
      : `The text has ${count} boards. Show`,
  /** @param {number} line */
  line: (line) => `line ${line}`,

  ruleName,
  /** @param {Clue} clue */
  clue({ rule, groups, numbers, edge }) {
    const place = edge
      ? `${SIDES[edge[0]]} ${edge[1] + 1}`
      : groups.map((cells) => cells.join(", ")).join(" → ");
    return `${[ruleName(rule), ...numbers].join(" ")}: ${place}`;
  },
};
