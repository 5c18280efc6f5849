// The buttons that act on the whole board.

import { edit, game, redo, start, undo, update } from "./game.js";
import { isLocked, withLockTurned } from "./givens.js";
import { plainSheet } from "./link.js";
import { byId, control, setAttributes } from "./page.js";
import { canScan, leaveScan, watchScan } from "./scan.js";

/** @import { SiteWords } from "./english.js" */
/** @import { Game } from "./game.js" */

/** The board of LeetCode 36, which has one solution. */
const EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/** What each button does, by its id. */
const ACTIONS = {
  lock: () => edit(withLockTurned(game.sheet)),
  ignore: () => edit({ ...game.sheet, ignored: game.sheet.ignored ? null : "1" }),
  reveal: () => update({ isRevealed: !game.isRevealed }),
  watch: watchScan,
  leave: leaveScan,
  example: () => start(plainSheet(EXAMPLE)),
  new: () => start(plainSheet(".".repeat(Number(control("size").value) ** 2))),
  undo,
  redo,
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
export function drawActions(game, { labels }) {
  const { sheet, examined, searched, isRevealed, timeline } = game;
  const { givens, values, clues } = examined;
  byId("lock").textContent = isLocked(sheet) ? labels.unlock : labels.lock;
  byId("reveal").textContent = isRevealed ? labels.conceal : labels.reveal;
  byId("no-scan").hidden = canScan(game);
  byId("watch").hidden = !canScan(game);
  // A `disabled` button would drop the focus.
  const idle = {
    lock: !givens && !values.some(Boolean) && clues.length === 0,
    reveal: searched !== "pending" && !searched.solution,
    undo: !timeline.moved(-1),
    redo: !timeline.moved(1),
  };
  for (const [id, isIdle] of Object.entries(idle))
    setAttributes(byId(id), { "aria-disabled": isIdle });
}
