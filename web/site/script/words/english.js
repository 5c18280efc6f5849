// Every word of the checker, in English. The view of the scan has its own.

import TECHNIQUES from "./english/techniques.json";
import { say } from "./say.js";

/** @import { Clue, Mend, Phrase, Refusal } from "../binding/types.js" */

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

/** @param {Phrase} phrase */
const said = (phrase) =>
  say(phrase, { templates: {}, joints: { and: " and ", or: " or ", comma: ", " } });

/** @param {string[]} names */
const quotedList = (names) => said({ list: "and", items: names.map((name) => `“${name}”`) });

/** @type {(name: string) => string[]} */
const technique = (name) => /** @type {Record<string, string[]>} */ (TECHNIQUES)[name];

export const english = {
  /** @param {string | null | undefined} puzzle */
  title: (puzzle) => (puzzle ? `${puzzle} · gridlint` : "gridlint: check a Sudoku"),
  leave: "← Back to the board",

  /** For elements with a `data-text` or a `data-label`, for buttons, and for the states of a cell. */
  labels: {
    intro: "Type or paste a board, and see where it goes wrong.",
    board: "Board",
    keypad: "Digits",
    erase: "Erase",
    skip: "Blank",
    keep: "Skip",
    blank: "blank",
    given: "given",
    conflict: "in conflict",
    wrong: "wrong",
    verdict: "Verdict",
    lock: "Lock the givens",
    unlock: "Unlock the givens",
    reveal: "Show the solution",
    conceal: "Hide the solution",
    revealTwo: "Show two solutions",
    concealTwo: "Hide the solutions",
    solution: "Solution",
    solving: "Solving…",
    noSolution: "The search gave up before it found a solution with your entries.",
    unrated: "A puzzle with clues has no rating.",
    watch: "Watch the scan",
    noScan:
      "The bitmask scan knows only rows, columns, boxes and diagonals, so it cannot show this puzzle.",
    why: "Why?",
    hint: "Hint",
    back: "Previous",
    next: "Next",
    close: "Close",
    skipSteps: "Skip to the last step",
    showTechnique: "Technique",
    showStep: "The step",
    fillIn: "Fill it in",
    eraseIt: "Erase it",
    thinking: "Working it out…",
    noStep:
      "No technique finds a digit that must go anywhere. The board may have several solutions from here.",
    entriesHidden: "Entries that this does not rest on are hidden.",
    mistakesHidden: "Wrong entries are hidden.",
    inPattern: "part of the step",
    setter: "Set the rules",
    region: "region",
    regions: "Regions",
    drawRegions: "Draw jigsaw regions",
    useBoxes: "Back to boxes",
    regionsHelp: "Drag a region over other cells, or type each cell's region.",
    regionsFit: "Each region has the right number of cells.",
    done: "Done",
    cancel: "Cancel",
    another: "Another board",
    editText: "Edit the text",
    readAgain: "Read it so",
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
    judge: "Judge it by them",
    example: "Example",
    undo: "Undo",
    redo: "Redo",
    fresh: "New board",
    size: "Size of the new board",
    keys: "Keys: arrows move, a digit fills a cell, `0` leaves it blank, `?` helps, `Ctrl+Z` undoes, `Ctrl+Y` redoes.",
    privacy: "Nothing is sent anywhere. The address holds the board: copy it to share.",
  },

  verdicts: {
    empty: "Empty",
    valid: "Valid",
    solved: "Solved",
    invalid: "Invalid",
    undecided: "Undecided",
    unjudged: "Not yet judged",
    pending: "Checking…",
    validWithMistake: "Valid, but with a wrong entry",
    undecidedWithMistake: "An entry is wrong",
    unsolvable: "Valid, but unsolvable",
  },
  meanings: {
    empty: "No cell is filled yet.",
    unset: "Type the givens row by row, with 0 for a blank. Or paste a board.",
    valid: "No filled cells clash.",
    solved: "Every cell is filled, and no rule is broken.",
    undecided: "No checked rule is broken.",
    unjudged: "No filled cells clash, but it may not solve the puzzle that it replaced.",
    pending: "Looking for the puzzle's solution.",
  },
  /**
   * The name of a cell keeps its small letter.
   * @param {Phrase} phrase
   */
  sentence: (phrase) => said(phrase).replace(/^[a-z](?!\d)/, (first) => first.toUpperCase()),
  /** @type {(cell: string, symbol: string) => string} */
  lostGiven: (cell, symbol) => `${cell} does not hold its given, ${symbol}`,
  /** @param {number} count */
  moreFaults: (count) => `And ${count} more, all marked on the board.`,
  /** @param {number} count */
  differs: (count) =>
    `It differs from the puzzle's known solution in ${count === 1 ? "1 cell" : `${count} cells`}`,
  /** @type {(names: string[], isLocked: boolean) => string} */
  unchecked: (names, isLocked) =>
    `${quotedList(names)} may hold a rule that is not checked. ` +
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
  /** @param {number} number */
  nthSolution: (number) => `Solution ${number}`,
  /** @param {string[]} cells */
  differing: (cells) =>
    `They differ in ${cells.length} cells${cells.length > 12 ? ", which are marked" : `: ${cells.join(", ")}`}.`,

  grades: ["Easy", "Medium", "Hard", "Very hard", "Extreme"],
  /** @type {(grade: string, rating: string, isAtLeast: boolean, hardest: string | null) => string} */
  rating: (grade, rating, isAtLeast, hardest) =>
    `**${grade}:** rated ${rating}${isAtLeast ? " or more" : ""}.${hardest ? ` Hardest step: ${hardest}.` : ""}`,

  /** @param {string} cell */
  whyWrong: (cell) => `Why is ${cell} wrong?`,
  /** @type {(cell: string, symbol: string) => string} */
  whyNot: (cell, symbol) => `${cell} is not ${symbol}`,
  /** @type {(units: string[], cells: string[]) => string} */
  lookAt: (units, cells) =>
    `Look at **${said({ list: "and", items: units.length > 0 ? units : cells })}**.`,
  /** Its name, and what it is. */
  technique,
  colon: ": ",
  roles: { placed: "placed", removed: "ruled out", pattern: "in the pattern", other: "candidate" },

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

  badLink: "This link cannot be opened: ",
  badText: "The board is unchanged: ",
  /** @param {Refusal} refusal */
  refusal: ({ line, why }) => `${line ? `line ${line}: ` : ""}${said(why)}`,
  /** @param {Mend} mend */
  mend(mend) {
    switch (mend.kind) {
      case "symbols":
        if (mend.value === null) return "Its digits, such as A-I or WORDPLAYS";
        return `The digits are ${mend.value}${mend.value.startsWith("1") ? ", and 0 is a blank" : ""}`;
      case "offset":
        return mend.value === null ? "The number for a blank" : `A blank is ${mend.value}`;
      case "box":
        return `The boxes are ${mend.value.join("×")}`;
      case "ignore":
        return `Check the rest without ${quotedList(mend.value)}`;
      case "mixedSizes":
        return "The boards differ in size";
      case "lines":
        return "Each line is a puzzle";
    }
  },
  /** @param {number} count */
  takeReadable: (count) => `Show the ${count > 1 ? `${count} boards` : "board"} that can be read`,
  /** @type {(count: number, more: boolean, unread: number) => string} */
  among: (count, more, unread) =>
    `The text has ${more ? "more than " : ""}${count} boards.${unread > 0 ? ` ${unread} could not be read.` : ""} ` +
    (more ? `Of its first ${count}, show` : "Show"),
  /** @param {number} line */
  line: (line) => `line ${line}`,

  /** @param {string} name */
  author: (name) => `by ${name}`,
  /** @param {string[]} names */
  stated: (names) => `What the puzzle has under ${quotedList(names)} is not checked.`,
  ruleName,
  /** @param {Clue} clue */
  clue({ rule, groups, numbers, edge }) {
    const place = edge
      ? `${SIDES[edge[0]]} ${edge[1] + 1}`
      : groups.map((cells) => cells.join(", ")).join(" → ");
    return `${[ruleName(rule), ...numbers].join(" ")}: ${place}`;
  },
};
