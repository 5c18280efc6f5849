// Connects the parts: a control changes the state, and a change of state draws the page.

import { readAddress, writeAddress } from "./address.js";
import { drawMasks } from "./bits.js";
import { drawBoard } from "./board.js";
import { drawCode, setUpTabs } from "./code.js";
import { byId } from "./dom.js";
import { drawPlayer, setUpPlayer } from "./player.js";
import { momentOf } from "./recording.js";
import { drawSettings, setUpSettings } from "./settings.js";
import { LANGUAGES, currentScene, onChange, state } from "./state.js";
import { drawStory } from "./story.js";
import { drawWorking } from "./working.js";

/** The board and language last drawn. Rewriting the chooser at each step would disturb its user. */
let drawnSettings = "";

function drawPage() {
  const moment = momentOf(currentScene(), state.step);
  const words = LANGUAGES[state.lang];
  const settings = `${state.board} ${state.lang}`;
  if (settings !== drawnSettings) drawSettings(moment.scene, words);
  drawnSettings = settings;
  for (const draw of [drawPlayer, drawStory, drawBoard, drawWorking, drawMasks, drawCode]) {
    draw(moment, words);
  }
}

setUpSettings();
setUpPlayer();
setUpTabs();
onChange(drawPage);
onChange(writeAddress);
addEventListener("hashchange", readAddress);
readAddress();
byId("page").hidden = false;
