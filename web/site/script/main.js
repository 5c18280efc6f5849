// The site has two views of one board. An address with a `step` shows the scan, and any other the checker.

import { drawActions, setUpActions } from "./actions.js";
import { messageOf, record } from "./checker.js";
import { chinese } from "./chinese.js";
import { english } from "./english.js";
import { game, onGame, openAddress } from "./game.js";
import { drawGrid, drawSolution } from "./grid.js";
import {
  byId,
  element,
  entitle,
  fieldOf,
  followAddress,
  navigate,
  hideScan,
  language,
  onLanguage,
  redraw,
  setUpLanguage,
  setUpScan,
  setUpTheme,
  showScan,
  translate,
} from "./page.js";
import { drawPaste, setUpPaste } from "./paste.js";
import { drawReport } from "./report.js";
import { drawRules } from "./rules.js";
import { drawKeypad, setUpTyping } from "./typing.js";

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

function showAddress() {
  try {
    openAddress();
    badLink = null;
  } catch (error) {
    badLink = { why: messageOf(error), kept: game.sheet };
  }
  const recorded = !badLink && fieldOf("step") !== null ? record(game.sheet) : null;
  const changesView = byId("checker").hidden !== Boolean(recorded);
  byId("checker").hidden = Boolean(recorded);
  byId("leave").hidden = !recorded;
  if (recorded) showScan(recorded);
  else hideScan();
  drawWords();
  // The button that had the focus is gone.
  if (changesView) byId("title").focus();
}

setUpTheme();
setUpLanguage();
setUpScan();
setUpTyping();
setUpActions();
setUpPaste();
byId("leave").addEventListener("click", () => navigate({ step: null }, "replace"));
onGame(drawChecker);
onLanguage(drawWords);
followAddress(showAddress);
byId("needs").remove();
byId("page").hidden = false;
