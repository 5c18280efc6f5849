// The site has two views of one board. An address with a `step` shows the scan, and any other the checker.

import { drawLayers } from "./drawing/layers.js";
import { readAddress } from "./game/reading.js";
import { onSearched } from "./game/searches.js";
import {
  byId,
  entitle,
  fieldOf,
  followAddress,
  language,
  onLanguage,
  setUpLanguage,
  setUpScan,
  setUpTheme,
  translate,
} from "./page.js";
import { drawActions, setUpActions } from "./panels/actions.js";
import { drawGrid, focusGrid } from "./panels/grid.js";
import { drawGuide, setUpGuide } from "./panels/guide.js";
import { drawKeypad, setUpKeypad } from "./panels/keypad.js";
import { drawPaste, setUpPaste } from "./panels/paste.js";
import { drawPuzzle } from "./panels/puzzle.js";
import { drawRefusals, setUpRefusals } from "./panels/refusals.js";
import { drawReport } from "./panels/report.js";
import { canScan, showScanOf } from "./panels/scan.js";
import { drawSetter, setUpSetter } from "./panels/setter.js";
import { drawSolutions } from "./panels/solutions.js";
import { setUpTyping } from "./panels/typing.js";
import { onState, state } from "./state.js";
import { chinese } from "./words/chinese.js";
import { english } from "./words/english.js";

const WORDS = { en: english, zh: chinese };

const PANELS = [
  drawLayers,
  drawGrid,
  drawKeypad,
  drawReport,
  drawGuide,
  drawActions,
  drawSolutions,
  drawPuzzle,
  drawSetter,
  drawPaste,
  drawRefusals,
];

function drawChecker() {
  if (byId("checker").hidden) return;
  const focused = document.activeElement;
  entitle(WORDS[language].title(state.sheet.title));
  for (const draw of PANELS) draw(state, WORDS[language]);
  // A control that has done its job may be gone, and must not take the keyboard's place with it.
  const focus = document.activeElement === document.body ? focused : document.activeElement;
  if (focus && !focus.checkVisibility()) focusGrid();
}

function drawWords() {
  const { leave, labels } = WORDS[language];
  byId("leave").textContent = leave;
  translate(byId("checker"), labels);
  drawChecker();
}

const isScanDue = () => fieldOf("step") !== null && !state.badLink && canScan(state);

function showAddress() {
  const wasHidden = byId("checker").hidden;
  readAddress();
  showScanOf(isScanDue() ? state : null);
  drawWords();
  // The button that had the focus is gone.
  if (byId("checker").hidden !== wasHidden) byId("title").focus();
}

setUpTheme();
setUpLanguage();
setUpScan();
setUpTyping();
setUpKeypad();
setUpActions();
setUpGuide();
setUpSetter();
setUpPaste();
setUpRefusals();
onState(drawChecker);
// The scan of a board with unchecked rules waits for the known solution.
onSearched(() => {
  if (!byId("checker").hidden && isScanDue()) showAddress();
});
onLanguage(drawWords);
byId("needs").remove();
byId("page").hidden = false;
followAddress(showAddress);
