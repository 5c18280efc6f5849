// What a variant says of itself, and what its clues mean. The setter's text stays text.

import { sampleOf } from "../drawing/samples.js";
import { byId, element, redraw } from "../page.js";
import { setShown } from "./buttons.js";

/** @import { State } from "../state.js" */
/** @import { SiteWords } from "../words/english.js" */

/** What the legend was last drawn for. A move changes no clue. */
let drawn = "";

/**
 * @param {State} state
 * @param {SiteWords} words
 */
export function drawPuzzle(state, words) {
  const [{ sheet, examined }, { labels }] = [state, words];
  const { stated, legend } = examined;
  const told = stated.filter(([, prose]) => prose);
  byId("puzzle-title").textContent = sheet.title ?? labels.rules;
  byId("author").textContent = sheet.author ? words.author(sheet.author) : "";
  redraw(byId("prose"), ...told.map(([, prose]) => element("p", { dir: "auto" }, prose)));
  byId("stated-names").textContent = words.stated(stated.map(([name]) => name));
  byId("ignore").textContent = sheet.ignored ? labels.heed : labels.ignore;
  setShown({
    "puzzle-panel": Boolean(sheet.title || sheet.author) || stated.length + legend.length > 0,
    author: Boolean(sheet.author),
    prose: told.length > 0,
    legend: legend.length > 0,
    stated: stated.length > 0,
    ignored: Boolean(sheet.ignored),
  });

  const wanted = `${examined.size} ${sheet.rules} ${sheet.drawing} ${labels.rules}`;
  if (wanted !== drawn) drawLegend(state, words);
  drawn = wanted;
}

/**
 * @param {State} state
 * @param {SiteWords} words
 */
function drawLegend({ examined: { legend, clues } }, words) {
  const entries = legend.map(({ rule, colour, meaning }) =>
    element(
      "li",
      {},
      sampleOf(rule, colour),
      element(
        "span",
        {},
        element("b", {}, words.ruleName(rule)),
        words.colon,
        words.sentence(meaning),
      ),
    ),
  );
  const placed = clues.filter(({ groups, edge }) => groups.length > 0 || edge);
  byId("legend").replaceChildren(...entries);
  byId("clues").hidden = placed.length === 0;
  byId("clue-list").replaceChildren(...placed.map((clue) => element("li", {}, words.clue(clue))));
}
