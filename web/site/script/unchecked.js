// Shows the rules that a puzzle only tells or draws. They are the setter's text, and stay text.

import { byId, element, redraw } from "./page.js";

/** @import { SiteWords } from "./english.js" */
/** @import { Game } from "./game.js" */

/**
 * @param {Game} game
 * @param {SiteWords} words
 */
export function drawUnchecked({ sheet, examined: { stated } }, { labels }) {
  const entries = stated.flatMap(([name, prose]) => [
    element("dt", {}, name),
    prose ? element("dd", {}, prose) : element("dd", { class: "aside" }, labels.notShown),
  ]);
  redraw(byId("stated"), ...entries);
  byId("stated-panel").hidden = stated.length === 0;
  byId("ignored").hidden = !sheet.ignored;
  byId("ignore").textContent = sheet.ignored ? labels.heed : labels.ignore;
}
