// Text that is pasted anywhere on the page, or typed into its field.

import { messageOf } from "./checker.js";
import { game, replace, start, update } from "./game.js";
import { Job } from "./job.js";
import { fieldsOfLink, sheetIn } from "./link.js";
import { byId, control, element, redraw, setAttributes } from "./page.js";
import { joined, keepsGivens, pairIn } from "./pairing.js";

/** @import { Pasted, Sheet } from "./checker.js" */
/** @import { SiteWords } from "./english.js" */
/** @import { Game } from "./game.js" */

const LONGEST_TEXT = 2 ** 20;

/** @type {Pasted} */
const NOTHING = { boards: [], more: false };

let pasted = NOTHING;
let isReading = false;

/**
 * Why the last text was refused, and the sheet that stayed. Once that changes, the message goes.
 * @type {{ why: string | null, kept: Sheet } | null}
 */
let refusal = null;

/** @type {Job<Pasted | string>} */
const reader = new Job("read", (answer) => {
  if (answer && typeof answer === "object") accept(answer);
  else refuse(answer ?? "the text could not be read");
});

export function setUpPaste() {
  byId("read").addEventListener("click", () => {
    // A paste is read at once and leaves the field empty. Many will press the button all the same.
    if (control("text").value) take(control("text").value);
    else byId("grid").scrollIntoView({ block: "nearest" });
  });
  byId("text").addEventListener("input", (event) => {
    if (event instanceof InputEvent && event.inputType === "insertFromPaste")
      take(control("text").value);
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text");
    if (byId("checker").hidden || target === byId("text") || !text) return;
    control("text").value = text.length > LONGEST_TEXT ? "" : text;
    take(text);
  });
  byId("pasted").addEventListener("change", () =>
    replace(pasted.boards[Number(control("pasted").value)].sheet),
  );
  byId("keep-rules").addEventListener("click", joinPair);
}

/** @param {string} text */
function take(text) {
  reader.stop();
  if (text.length > LONGEST_TEXT) return refuse(null);
  const link = fieldsOfLink(text);
  try {
    if (link)
      return accept({ boards: [{ line: 1, field: null, sheet: sheetIn(link) }], more: false });
  } catch (error) {
    return refuse(messageOf(error));
  }
  isReading = true;
  reader.start(text);
  update({});
}

/** @param {string | null} why Null if the text is too long. */
function refuse(why) {
  [pasted, isReading, refusal] = [NOTHING, false, { why, kept: game.sheet }];
  update({});
  byId("bad-text").scrollIntoView({ block: "nearest" });
}

/** @param {Pasted} read */
function accept(read) {
  [pasted, isReading, refusal] = [read, false, null];
  replace(read.boards[0].sheet);
  control("text").value = "";
  byId(game.replaced ? "replaced" : read.boards.length > 1 ? "among" : "grid").scrollIntoView({
    block: "nearest",
  });
}

/** Judges the board by the puzzle, and with it any other attempts that came in the same text. */
function joinPair() {
  const pair = pairIn(game);
  if (!pair) return;
  const boards = pasted.boards.map((board) => {
    const other = pairIn({ sheet: board.sheet, replaced: pair.puzzle });
    return other?.puzzle === pair.puzzle ? { ...board, sheet: joined(other) } : board;
  });
  pasted = { ...pasted, boards };
  start(joined(pair));
  byId("lock").focus();
}

/**
 * @param {Game} game
 * @param {SiteWords} words
 */
function drawOffer(game, { replaced }) {
  const pair = pairIn(game);
  byId("replaced").hidden = !pair;
  const isPuzzleGone = pair?.board === game.sheet;
  const said = isPuzzleGone ? [replaced.puzzle] : [replaced.board];
  if (isPuzzleGone && !keepsGivens(game)) said.push(replaced.givens);
  redraw(byId("replaced-words"), new Text(said.join("")));
}

/**
 * @param {Game} game
 * @param {SiteWords} words
 */
export function drawPaste(game, words) {
  const { sheet } = game;
  drawOffer(game, words);
  if (refusal?.kept !== sheet) refusal = null;
  const why = refusal?.why
    ? element("span", { lang: "en" }, refusal.why)
    : element("span", {}, words.tooLong);
  redraw(byId("bad-text"), ...(refusal ? [element("strong", {}, words.badText), why] : []));
  setAttributes(byId("read"), { "aria-busy": isReading || null });
  byId("read").textContent = isReading ? words.labels.reading : words.labels.read;

  const { boards, more } = pasted;
  const isShown = (/** @type {Sheet} */ other) =>
    other.cells === sheet.cells && other.rules === sheet.rules;

  byId("among").hidden = boards.length < 2;
  byId("among-label").textContent = words.among(boards.length, more);
  const options = boards.map(({ line, field }, at) =>
    element("option", { value: at }, `${at + 1}. ${words.line(line)}${field ? ` (${field})` : ""}`),
  );
  redraw(byId("pasted"), ...options);
  // None is chosen once the grid holds another board. Of equal boards, the chosen one stays.
  const chosen = boards[Number(control("pasted").value || NaN)];
  if (!chosen || !isShown(chosen.sheet)) {
    control("pasted").value = String(boards.findIndex((board) => isShown(board.sheet)));
  }
}
