// Says in words what is wrong with the board, how many solutions it has, and which entries are wrong.

import { isLocked, lostGivens } from "./givens.js";
import { LANGUAGES, byId, element, language, prose, redraw, setAttributes } from "./page.js";
import { keepsGivens } from "./pairing.js";

/** @import { SiteWords } from "./english.js" */
/** @import { Game } from "./game.js" */

/** The rest are counted, and all are marked on the grid. */
const MOST_NAMED = 8;

/**
 * @param {Game} game
 * @param {SiteWords} words
 */
export function drawReport(game, words) {
  const { cells, values, givens, symbols, conflicts, violations } = game.examined;
  const { caveat } = game.sheet;
  const faults = [
    ...lostGivens(game.sheet).map((place) =>
      words.lostGiven(cells[place].name, symbols[givens?.[place] ?? 0]),
    ),
    ...conflicts.map((conflict) => LANGUAGES[language].clash(conflict, symbols)),
    ...violations.map(words.violation),
  ];
  const items = faults
    .slice(0, MOST_NAMED)
    .map((fault) => element("li", {}, element("span", { "data-state": "conflict" }), fault));
  if (faults.length > MOST_NAMED)
    items.push(element("li", {}, words.moreFaults(faults.length - MOST_NAMED)));

  const filled = values.filter(Boolean).length;
  const isSolved = filled === values.length && !caveat && keepsGivens(game);
  const progress = filled === 0 ? "empty" : isSolved ? "solved" : "valid";
  const verdict = faults.length > 0 ? "invalid" : progress;
  const headline = verdict === "valid" ? (troubleIn(game) ?? verdict) : verdict;
  const hue = headline === "valid" || headline === "solved" ? "valid" : "invalid";
  setAttributes(byId("report-panel"), { "data-verdict": headline === "empty" ? null : hue });

  // Each part keeps its place, so that a screen reader hears only those that change.
  const parts = {
    badge: [element("p", { class: "badge" }, words.verdicts[headline])],
    faults: [
      verdict === "invalid"
        ? element("ul", { class: "legend" }, ...items)
        : element("p", {}, words.meanings[verdict]),
    ],
    caveat: caveat
      ? [element("p", { class: "warning" }, words.caveat, element("span", { lang: "en" }, caveat))]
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
  const { symbols, clues } = examined;
  const goesWithoutSaying =
    !isLocked(sheet) && (verdict === "solved" || (verdict === "empty" && clues.length === 0));
  if (goesWithoutSaying) return [];
  if (searched === "pending") return pending(words.searching);
  const { status, deadEnd } = searched;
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
function mistakesOf({ sheet, searched, mistakes }, words, verdict) {
  const hasEntries = isLocked(sheet) && sheet.cells !== sheet.givens;
  const isUnsolvable = searched !== "pending" && searched.status === "unsolvable";
  if (!hasEntries || isUnsolvable || verdict === "solved") return [];
  if (mistakes === "pending" || searched === "pending") return pending(words.judging);
  if (!mistakes) return sentence(words.unjudged);
  if (mistakes.length === 0) return sentence(words.noMistakes);
  return sentence(words.mistakes(mistakes, searched.status === "unique"));
}
