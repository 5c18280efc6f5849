// Says in words what is wrong with the board, how many solutions it has, and which entries are wrong.

import { hasEntries, isLocked } from "../game/givens.js";
import { isUnjudged } from "../game/pairing.js";
import { LANGUAGES, byId, element, language, prose, redraw, setAttributes } from "../page.js";

/** @import { State } from "../state.js" */
/** @import { SiteWords } from "../words/english.js" */

/** The rest are counted, and all are marked on the grid. */
const MOST_NAMED = 8;

/** The least rating of each grade after the easiest. Singles end at 2.3, and chains start at 6.5. */
const GRADES = [1.7, 2.6, 4.5, 6.5];

/** The colour of each headline. */
const HUES = {
  empty: null,
  pending: null,
  valid: "valid",
  solved: "valid",
  undecided: "undecided",
  unjudged: "undecided",
  invalid: "invalid",
  validWithMistake: "invalid",
  undecidedWithMistake: "invalid",
  unsolvable: "invalid",
};

/**
 * @param {State} state
 * @param {SiteWords} words
 */
export function drawReport(state, words) {
  const { unchecked, differing } = state.examined;
  const verdict = verdictOf(state);
  const headline = troubleIn(state, verdict) ?? verdict;
  setAttributes(byId("report-panel"), { "data-verdict": HUES[headline] });
  const isBusy = verdict === "pending" || null;
  const isUnset = verdict === "empty" && !isLocked(state.sheet);

  // Each part keeps its place, so that a screen reader hears only those that change.
  const parts = {
    badge: [element("p", { class: "badge", "aria-busy": isBusy }, words.verdicts[headline])],
    mistakes: mistakesOf(state, words, verdict),
    faults: [
      verdict === "invalid"
        ? element("ul", { class: "legend" }, ...faultsOf(state, words))
        : element("p", { "aria-busy": isBusy }, words.meanings[isUnset ? "unset" : verdict]),
    ],
    unchecked:
      headline === "undecided" || differing.length > 0
        ? [element("p", { class: "warning" }, words.unchecked(unchecked, isLocked(state.sheet)))]
        : [],
    solutions: solutionsOf(state, words, verdict),
  };
  const drawn = Object.entries(parts).map(([part, content]) =>
    element("div", { id: `report-${part}`, hidden: content.length === 0 || null }, ...content),
  );
  redraw(byId("report"), ...drawn);
  redraw(byId("rating"), ...ratingOf(state, words));
}

/**
 * @param {State} state
 * @param {SiteWords} words
 */
function ratingOf({ sheet, examined, difficulty }, words) {
  if (!difficulty || !(isLocked(sheet) ? sheet.givens : sheet.cells)?.includes(".")) return [];
  const { rating, at_least: isAtLeast, technique } = difficulty;
  if (rating === null)
    return examined.clues.length > 0
      ? [element("p", { class: "aside" }, words.labels.unrated)]
      : [];
  const grade = words.grades[GRADES.filter((least) => rating >= least).length];
  return sentence(words.rating(grade, rating.toFixed(1), isAtLeast, technique));
}

/**
 * The binding's verdict, unless it is too early for that.
 * @param {State} state
 */
function verdictOf(state) {
  const { sheet, searched, examined } = state;
  if (examined.verdict === "undecided" && isLocked(sheet) && searched === "pending")
    return "pending";
  return isUnjudged(state) ? "unjudged" : examined.verdict;
}

/**
 * @param {State} state
 * @param {SiteWords} words
 */
function faultsOf({ examined }, words) {
  const { cells, givens, lostGivens, symbols, conflicts, violations, differing } = examined;
  const faults = [
    ...lostGivens.map((place) => words.lostGiven(cells[place].name, symbols[givens?.[place] ?? 0])),
    ...conflicts.map((conflict) => LANGUAGES[language].clash(conflict, symbols)),
    ...violations.map((violation) => words.sentence(violation.words)),
    ...(differing.length > 0 ? [words.differs(differing.length)] : []),
  ];
  const items = faults
    .slice(0, MOST_NAMED)
    .map((fault) => element("li", {}, element("span", { "data-state": "conflict" }), fault));
  if (faults.length > MOST_NAMED)
    items.push(element("li", {}, words.moreFaults(faults.length - MOST_NAMED)));
  return items;
}

/**
 * What is worse than a board with no fault looks, and so goes in the headline.
 * @param {State} state
 * @param {string} verdict
 */
function troubleIn({ searched, mistakes }, verdict) {
  const status = searched === "pending" ? searched : searched.status;
  const hasMistake = Array.isArray(mistakes) && mistakes.length > 0;
  // If the checked rules leave one solution, no further rule can make another entry right.
  if (verdict === "undecided")
    return hasMistake && status === "unique" ? "undecidedWithMistake" : null;
  if (verdict !== "valid") return null;
  return status === "unsolvable" ? "unsolvable" : hasMistake ? "validWithMistake" : null;
}

/** @type {(text: string) => HTMLElement[]} */
const pending = (text) => [element("p", { "aria-busy": true }, text)];

/** @type {(text: string) => HTMLElement[]} */
const sentence = (text) => [element("p", {}, ...prose(text))];

/**
 * @param {State} state
 * @param {SiteWords} words
 * @param {string} verdict
 */
function solutionsOf({ sheet, examined, searched }, words, verdict) {
  const { clues, unchecked } = examined;
  const goesWithoutSaying =
    !isLocked(sheet) &&
    (examined.verdict === "solved" || (verdict === "empty" && clues.length === 0));
  if (goesWithoutSaying) return [];
  if (searched === "pending") return pending(words.searching);
  const { status, deadEnd } = searched;
  if (status === "undecided" && unchecked.length > 0) return sentence(words.uncounted);
  const count = words.solutions(isLocked(sheet))[status];
  return [element("p", {}, ...prose(count), deadEnd ? ` ${words.sentence(deadEnd)}` : "")];
}

/**
 * @param {State} state
 * @param {SiteWords} words
 * @param {string} verdict
 */
function mistakesOf({ sheet, examined, searched, mistakes }, words, verdict) {
  const isUnsolvable = searched !== "pending" && searched.status === "unsolvable";
  if (!hasEntries(sheet) || isUnsolvable || verdict === "solved") return [];
  if (mistakes === "pending" || searched === "pending") return pending(words.judging);
  // With unchecked rules, entries are judged by the known solution or not at all.
  const hasUnchecked = examined.unchecked.length > 0;
  if (!mistakes) return sentence(hasUnchecked ? words.noKnownSolution : words.unjudged);
  if (mistakes.length === 0) return sentence(words.noMistakes);
  return sentence(words.mistakes(mistakes, hasUnchecked || searched.status === "unique"));
}
