// Shows a variant's rules: drawn over the grid, and listed in words.

import { drawingOf, isColoured, standsOutside } from "./clues.js";
import { byId, element, redraw, setAttributes } from "./page.js";

/** @import { SiteWords } from "./english.js" */
/** @import { Game } from "./game.js" */

/** What was last drawn. A move changes no clue. */
let drawn = "";

/**
 * @param {Game} game
 * @param {SiteWords} words
 */
export function drawRules({ sheet, examined: { size, clues, ruleNames } }, words) {
  const wanted = `${size} ${sheet.rules} ${words.title}`;
  if (wanted === drawn) return;
  drawn = wanted;

  byId("checker").style.setProperty("--size", String(size));
  byId("keypad").classList.toggle("many", size > 9);
  byId("frame").classList.toggle("has-outside", clues.some(standsOutside));
  setAttributes(byId("overlay"), { viewBox: `0 0 ${size} ${size}` });
  byId("overlay").replaceChildren(...clues.map((clue) => drawingOf(clue, size)));

  const names = ruleNames.map((rule) => {
    const swatch = isColoured(rule)
      ? [element("span", { class: "swatch", "data-rule": rule })]
      : [];
    return element("li", {}, ...swatch, words.ruleName(rule));
  });
  const placed = clues.filter(({ groups, edge }) => groups.length > 0 || edge);
  byId("rules-panel").hidden = names.length === 0;
  byId("clues").hidden = placed.length === 0;
  redraw(byId("rule-names"), ...names);
  redraw(byId("clue-list"), ...placed.map((clue) => element("li", {}, words.clue(clue))));
}
