// Text that is pasted anywhere on the page, or typed into its field.

import { messageOf } from "./checker.js";
import { game, play, update } from "./game.js";
import { Job } from "./job.js";
import { fieldsOfLink, sheetIn } from "./link.js";
import { byId, control, element, redraw, setAttributes } from "./page.js";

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

/**
 * The variant that a plain board of its size has replaced. That board may be an attempt at it.
 * @type {Sheet | null}
 */
let replaced = null;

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
    play(pasted.boards[Number(control("pasted").value)].sheet),
  );
  byId("keep-rules").addEventListener("click", keepRules);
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
  const [before, { sheet }] = [game.sheet, read.boards[0]];
  [pasted, isReading, refusal] = [read, false, null];
  play(sheet);
  replaced = before.rules && isPlainLike(before, sheet) ? before : null;
  control("text").value = "";
  update({});
  byId(replaced ? "replaced" : read.boards.length > 1 ? "among" : "grid").scrollIntoView({
    block: "nearest",
  });
}

/** @type {(variant: Sheet, sheet: Sheet) => boolean} */
const isPlainLike = (variant, sheet) => !sheet.rules && sheet.cells.length === variant.cells.length;

function keepRules() {
  const variant = replaced;
  if (!variant) return;
  /** @param {Sheet} sheet */
  const ruled = (sheet) =>
    isPlainLike(variant, sheet)
      ? { ...sheet, rules: variant.rules, caveat: variant.caveat }
      : sheet;
  pasted = {
    ...pasted,
    boards: pasted.boards.map((board) => ({ ...board, sheet: ruled(board.sheet) })),
  };
  play(ruled(game.sheet));
  byId("lock").focus();
}

/**
 * @param {Game} game
 * @param {SiteWords} words
 */
export function drawPaste({ sheet }, words) {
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
  if (replaced && !isPlainLike(replaced, sheet)) replaced = null;
  byId("replaced").hidden = !replaced || !boards.some((board) => isShown(board.sheet));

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
