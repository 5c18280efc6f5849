// Says in words what is wrong with the board, how many solutions it has, and which entries are wrong.

import { isLocked, lostGivens } from "./givens.js";
import { LANGUAGES, byId, element, language, prose, redraw, setAttributes } from "./page.js";
import { keepsGivens } from "./pairing.js";

/** @import { SiteWords } from "./english.js" */
/** @import { Game } from "./game.js" */

/** The rest are counted, and all are marked on the grid. */
const MOST_NAMED = 8;

/** The colour of each headline. */
const HUES = {
  empty: null,
  pending: null,
  valid: "valid",
  solved: "valid",
  undecided: "undecided",
  invalid: "invalid",
  astray: "invalid",
  stuck: "invalid",
};

/**
 * @param {Game} game
 * @param {SiteWords} words
 */
export function drawReport(game, words) {
  const { unchecked, differing } = game.examined;
  const verdict = verdictOf(game);
  const headline = verdict === "valid" ? (troubleIn(game) ?? verdict) : verdict;
  setAttributes(byId("report-panel"), { "data-verdict": HUES[headline] });
  const isBusy = verdict === "pending" || null;

  // Each part keeps its place, so that a screen reader hears only those that change.
  const parts = {
    badge: [element("p", { class: "badge", "aria-busy": isBusy }, words.verdicts[headline])],
    faults: [
      verdict === "invalid"
        ? element("ul", { class: "legend" }, ...faultsOf(game, words))
        : element("p", { "aria-busy": isBusy }, words.meanings[verdict]),
    ],
    unchecked:
      verdict === "undecided" || differing.length > 0
        ? [element("p", { class: "warning" }, words.unchecked(unchecked, isLocked(game.sheet)))]
        : [],
    solutions: solutionsOf(game, words, verdict),
    mistakes: mistakesOf(game, words, verdict),
  };
  const drawn = Object.entries(parts).map(([part, content]) =>
    element("div", { id: `report-${part}`, hidden: content.length === 0 || null }, ...content),
  );
  redraw(byId("report"), ...drawn);
}

/**
 * The status that the core gives the board, in the page's finer words.
 * @param {Game} game
 */
function verdictOf(game) {
  const {
    sheet,
    searched,
    examined: { status, values },
  } = game;
  if (status === "invalid" || lostGivens(sheet).length > 0) return "invalid";
  if (status === "undecided") return isLocked(sheet) && searched === "pending" ? "pending" : status;
  if (!values.some(Boolean)) return "empty";
  return values.every(Boolean) && keepsGivens(game) ? "solved" : status;
}

/**
 * @param {Game} game
 * @param {SiteWords} words
 */
function faultsOf({ sheet, examined }, words) {
  const { cells, givens, symbols, conflicts, violations, differing } = examined;
  const faults = [
    ...lostGivens(sheet).map((place) =>
      words.lostGiven(cells[place].name, symbols[givens?.[place] ?? 0]),
    ),
    ...conflicts.map((conflict) => LANGUAGES[language].clash(conflict, symbols)),
    ...violations.map(words.violation),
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
 * What is worse than a valid board looks, and so goes in the headline.
 * @param {Game} game
 */
function troubleIn({ searched, mistakes }) {
  if (searched !== "pending" && searched.status === "unsolvable") return "stuck";
  return Array.isArray(mistakes) && mistakes.length > 0 ? "astray" : null;
}

/** @type {(text: string) => HTMLElement[]} */
const pending = (text) => [element("p", { "aria-busy": true }, text)];

/** @type {(text: string) => HTMLElement[]} */
const sentence = (text) => [element("p", {}, ...prose(text))];

/**
 * @param {Game} game
 * @param {SiteWords} words
 * @param {string} verdict
 */
function solutionsOf({ sheet, examined, searched }, words, verdict) {
  const { symbols, clues, unchecked } = examined;
  const goesWithoutSaying =
    !isLocked(sheet) && (verdict === "solved" || (verdict === "empty" && clues.length === 0));
  if (goesWithoutSaying) return [];
  if (searched === "pending") return pending(words.searching);
  const { status, deadEnd } = searched;
  if (status === "undecided" && unchecked.length > 0) return sentence(words.uncounted);
  const count = words.solutions(isLocked(sheet))[status];
  if (!deadEnd) return sentence(count);
  const why =
    "cell" in deadEnd
      ? words.noDigit(deadEnd.cell)
      : words.noPlace(LANGUAGES[language].unit(deadEnd.unit), symbols[deadEnd.digit]);
  return [element("p", {}, ...prose(count), why)];
}

/**
 * @param {Game} game
 * @param {SiteWords} words
 * @param {string} verdict
 */
function mistakesOf({ sheet, examined, searched, mistakes }, words, verdict) {
  const hasEntries = isLocked(sheet) && sheet.cells !== sheet.givens;
  const isUnsolvable = searched !== "pending" && searched.status === "unsolvable";
  if (!hasEntries || isUnsolvable || verdict === "solved") return [];
  if (mistakes === "pending" || searched === "pending") return pending(words.judging);
  // With unchecked rules, entries are judged by the known solution or not at all.
  const hasUnchecked = examined.unchecked.length > 0;
  if (!mistakes) return sentence(hasUnchecked ? words.noKnownSolution : words.unjudged);
  if (mistakes.length === 0) return sentence(words.noMistakes);
  return sentence(words.mistakes(mistakes, hasUnchecked || searched.status === "unique"));
}
