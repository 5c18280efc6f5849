// The view of a scan: a control changes the state, and a change of state draws the view.

import { drawMasks } from "./bits.js";
import { drawBoard } from "./board.js";
import { drawCode } from "./code.js";
import { byId } from "./dom.js";
import { LANGUAGES, language, onLanguage } from "./language.js";
import { drawPlayer, setUpPlayer } from "./player.js";
import { momentOf } from "./recording.js";
import { currentListing, currentScene, halt, load, onChange, state } from "./state.js";
import { drawStory } from "./story.js";
import { drawSurround, setUpChooser } from "./surround.js";
import { drawWorking } from "./working.js";

/** @import { Recording } from "./recording.js" */

/** What the surround was last drawn for. Rewriting the chooser at each step would disturb its user. */
let drawnSurround = "";

export function setUpScan() {
  setUpChooser();
  setUpPlayer();
  onChange(drawScan);
  onLanguage(drawScan);
}

/**
 * Shows a recording, at the step that the address names.
 * @param {Recording} recorded
 */
export function showScan(recorded) {
  drawnSurround = "";
  byId("scan").hidden = false;
  load(recorded);
}

export function hideScan() {
  halt();
  byId("scan").hidden = true;
}

function drawScan() {
  if (byId("scan").hidden) return;
  const moment = momentOf(currentScene(), state.step, currentListing());
  const words = LANGUAGES[language];
  const surround = `${state.board} ${state.code} ${language}`;
  if (surround !== drawnSurround) drawSurround(moment, words);
  drawnSurround = surround;
  for (const draw of [drawPlayer, drawStory, drawBoard, drawWorking, drawMasks, drawCode]) {
    draw(moment, words);
  }
}
