// The site has two views of one board. An address with a `step` shows the scan, and any other the checker.

import { drawActions, setUpActions } from "./actions.js";
import { messageOf } from "./checker.js";
import { chinese } from "./chinese.js";
import { english } from "./english.js";
import { game, onGame, onSearched, openAddress } from "./game.js";
import { drawGrid, drawSolution } from "./grid.js";
import {
  byId,
  element,
  entitle,
  fieldOf,
  followAddress,
  language,
  onLanguage,
  redraw,
  setUpLanguage,
  setUpScan,
  setUpTheme,
  translate,
} from "./page.js";
import { drawPaste, setUpPaste } from "./paste.js";
import { drawReport } from "./report.js";
import { drawRules } from "./rules.js";
import { canScan, showScanOf } from "./scan.js";
import { drawKeypad, setUpTyping } from "./typing.js";
import { drawUnchecked } from "./unchecked.js";

const WORDS = { en: english, zh: chinese };

/**
 * Why the address holds no board, and the sheet that stayed. Once that changes, the message goes.
 * @type {{ why: string, kept: typeof game.sheet } | null}
 */
let badLink = null;

function drawChecker() {
  const words = WORDS[language];
  if (badLink?.kept !== game.sheet) badLink = null;
  const message = badLink
    ? [element("strong", {}, words.badLink), element("span", { lang: "en" }, badLink.why)]
    : [];
  redraw(byId("bad-link"), ...message);
  for (const draw of [
    drawRules,
    drawUnchecked,
    drawGrid,
    drawKeypad,
    drawReport,
    drawActions,
    drawSolution,
    drawPaste,
  ]) {
    draw(game, words);
  }
}

function drawWords() {
  const { title, leave, labels } = WORDS[language];
  if (!byId("checker").hidden) entitle(title);
  byId("leave").textContent = leave;
  translate(byId("checker"), labels);
  drawChecker();
}

const isScanDue = () => fieldOf("step") !== null && canScan(game);

function showAddress() {
  const wasHidden = byId("checker").hidden;
  // Whatever an address holds, the reader is left with a checker that works, and is told why.
  try {
    badLink = null;
    openAddress();
    showScanOf(isScanDue() ? game : null);
  } catch (error) {
    badLink = { why: messageOf(error), kept: game.sheet };
    showScanOf(null);
  }
  drawWords();
  // The button that had the focus is gone.
  if (byId("checker").hidden !== wasHidden) byId("title").focus();
}

setUpTheme();
setUpLanguage();
setUpScan();
setUpTyping();
setUpActions();
setUpPaste();
onGame(drawChecker);
// The scan of a board with unchecked rules waits for the known solution.
onSearched(() => {
  if (!byId("checker").hidden && isScanDue()) showAddress();
});
onLanguage(drawWords);
followAddress(showAddress);
byId("needs").remove();
byId("page").hidden = false;
