// The buttons that act on the whole board.

import { blank } from "../binding/calls.js";
import { isLocked, withLockTurned } from "../game/givens.js";
import { edit, start } from "../game/moves.js";
import { byId, control, element, leaveSteps } from "../page.js";
import { turnSolutions } from "../game/searches.js";
import { state } from "../state.js";
import { onPress, setIdle, setShown } from "./buttons.js";
import { focusGrid } from "./grid.js";
import { canScan, watchScan } from "./scan.js";

/** @import { State } from "../state.js" */
/** @import { SiteWords } from "../words/english.js" */

/** The board of LeetCode 36, which has one solution. */
const EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

const USUAL_SIZES = [4, 5, 6, 7, 8, 9, 10, 12, 16, 25];

/** The list follows the board, but a size that has been picked for the next one stays until then. */
let followedSize = 0;

/** @param {() => void} action */
const thenType = (action) => () => {
  action();
  focusGrid();
};

export function setUpActions() {
  const turnLock = thenType(() => edit(withLockTurned(state.sheet)));
  onPress({
    lock: turnLock,
    unlock: turnLock,
    ignore: () => edit({ ...state.sheet, ignored: state.sheet.ignored ? null : "1" }),
    reveal: turnSolutions,
    watch: watchScan,
    leave: leaveSteps,
    example: thenType(() => start({ cells: EXAMPLE })),
    new: thenType(() => start(blank(Number(control("size").value)))),
  });
}

/**
 * @param {State} state
 * @param {SiteWords} words
 */
export function drawActions(state, { labels }) {
  const { sheet, examined, searched, solutions } = state;
  const { size, givens, values, clues } = examined;
  const hasSeveral = searched !== "pending" && searched.status === "ambiguous";
  const turns = hasSeveral
    ? [labels.revealTwo, labels.concealTwo]
    : [labels.reveal, labels.conceal];
  byId("reveal").textContent = turns[Number(solutions !== null)];
  setShown({
    lock: !isLocked(sheet) && (givens !== null || values.includes(0)),
    unlock: isLocked(sheet),
    watch: canScan(state),
    "no-scan": !canScan(state),
  });
  setIdle({
    lock: !givens && !values.some(Boolean) && clues.length === 0,
    reveal: searched !== "pending" && !searched.solution && !solutions,
  });

  if (size === followedSize) return;
  followedSize = size;
  const sizes = [...new Set([...USUAL_SIZES, size])].sort((a, b) => a - b);
  byId("size").replaceChildren(
    ...sizes.map((value) => element("option", { value }, `${value}×${value}`)),
  );
  control("size").value = String(size);
}
