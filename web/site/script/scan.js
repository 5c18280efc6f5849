// Shows the scan of the board in hand, where it has one.

import { record } from "./checker.js";
import { writeAddress } from "./game.js";
import { byId, hideScan, navigate, showScan } from "./page.js";
import { keepsGivens } from "./pairing.js";

/** @import { Game } from "./game.js" */

/**
 * The scan knows only units. It would call a board valid that breaks a clue, has lost a given, is
 * undecided, or differs from the known solution.
 * @param {Game} game
 */
export function canScan(game) {
  const { clues, status, conflicts } = game.examined;
  return clues.length === 0 && keepsGivens(game) && (status === "valid" || conflicts.length > 0);
}

export function watchScan() {
  // After a broken link the address does not yet hold the board.
  writeAddress();
  navigate({ step: "1" }, "assign");
}

export const leaveScan = () => navigate({ step: null }, "replace");

/**
 * Shows the scan of this game in place of the checker, or with null the checker again.
 * @param {Game | null} game
 */
export function showScanOf(game) {
  byId("checker").hidden = game !== null;
  byId("leave").hidden = game === null;
  if (game) showScan(record(game.sheet));
  else hideScan();
}
