// Shows the scan of the board in hand, where it has one.

import { record } from "../binding/calls.js";
import { writeAddress } from "../game/moves.js";
import { isUnjudged } from "../game/pairing.js";
import { enterSteps, hideScan, showScan } from "../page.js";
import { setShown } from "./buttons.js";

/** @import { State } from "../state.js" */

/**
 * The scan knows only units. It would call a board valid that breaks a clue, has lost a given, is
 * undecided, or differs from the known solution.
 * @param {State} state
 */
export function canScan(state) {
  const { clues, verdict, conflicts, lostGivens } = state.examined;
  const passes = verdict !== "invalid" && verdict !== "undecided" && !isUnjudged(state);
  return clues.length === 0 && lostGivens.length === 0 && (passes || conflicts.length > 0);
}

export function watchScan() {
  // After a broken link the address does not yet hold the board.
  writeAddress();
  enterSteps();
}

/**
 * Shows the scan of this board in place of the checker, or with null the checker again.
 * @param {State | null} state
 */
export function showScanOf(state) {
  setShown({ checker: state === null, leave: state !== null });
  if (state) showScan(record(state.sheet));
  else hideScan();
}
