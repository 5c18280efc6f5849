// The buttons that act on the whole board.

import { game, play, undo, update } from "./game.js";
import { plainSheet } from "./link.js";
import { byId, control, navigate, setAttributes } from "./page.js";

/** @import { SiteWords } from "./english.js" */
/** @import { Game } from "./game.js" */

/** The board of LeetCode 36, which has one solution. */
const EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/** What each button does, by its id. */
const ACTIONS = {
  lock: () => play({ ...game.sheet, givens: game.sheet.givens ? null : game.sheet.cells }),
  reveal: () => update({ isRevealed: !game.isRevealed }),
  watch: () => {
    // After a broken link the address does not yet hold the board.
    play(game.sheet);
    navigate({ step: "1" }, "assign");
  },
  example: () => play(plainSheet(EXAMPLE)),
  new: () => play(plainSheet(".".repeat(Number(control("size").value) ** 2))),
  undo,
};

export function setUpActions() {
  for (const [id, action] of Object.entries(ACTIONS)) {
    byId(id).addEventListener("click", () => {
      if (byId(id).ariaDisabled !== "true") action();
    });
  }
}

/**
 * @param {Game} game
 * @param {SiteWords} words
 */
export function drawActions({ examined, searched, isRevealed, past }, { labels }) {
  const { givens, values, clues } = examined;
  byId("lock").textContent = givens ? labels.unlock : labels.lock;
  byId("reveal").textContent = isRevealed ? labels.conceal : labels.reveal;
  byId("no-scan").hidden = clues.length === 0;
  byId("watch").hidden = clues.length > 0;
  // A `disabled` button would drop the focus.
  const idle = {
    lock: !givens && !values.some(Boolean) && clues.length === 0,
    reveal: searched !== "pending" && !searched.solution,
    undo: past.length === 0,
  };
  for (const [id, isIdle] of Object.entries(idle))
    setAttributes(byId(id), { "aria-disabled": isIdle });
}
