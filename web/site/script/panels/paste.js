// Text that is pasted anywhere on the page, or typed into its field, and the boards that it had.

import { replace } from "../game/moves.js";
import { pairIn } from "../game/pairing.js";
import { LONGEST_TEXT, joinPair, onRead, pastedIn, read } from "../game/reading.js";
import { byId, control, element, redraw, setAttributes } from "../page.js";
import { state } from "../state.js";
import { onPress } from "./buttons.js";

/** @import { Sheet } from "../binding/types.js" */
/** @import { State } from "../state.js" */
/** @import { SiteWords } from "../words/english.js" */

export const textField = () => /** @type {HTMLTextAreaElement} */ (byId("text"));

/** The text that the field was left with by a refusal. */
let refusedText = "";

export function setUpPaste() {
  const field = textField();
  onPress({
    // A paste is read at once and leaves the field empty. Many will press the button all the same.
    read: () => (field.value ? read(field.value) : reveal("frame")),
    judge: joinPair,
  });
  field.addEventListener("input", (event) => {
    if (event instanceof InputEvent && event.inputType === "insertFromPaste") read(field.value);
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (byId("checker").hidden || !text || isEditing(event.target)) return;
    event.preventDefault();
    field.value = text.length > LONGEST_TEXT ? "" : text;
    read(text);
  });
  byId("pasted").addEventListener("change", () => {
    const chosen = pastedIn(state)?.boards[Number(control("pasted").value)];
    if (chosen) replace(chosen.sheet);
  });
  onRead(() => {
    const pasted = pastedIn(state);
    if (!pasted?.refusal) field.value = "";
    refusedText = field.value;
    const hasChoice = pasted && pasted.boards.length + pasted.unread > 1;
    reveal(
      pasted?.refusal ? "refusal" : state.replaced ? "replaced" : hasChoice ? "among" : "frame",
    );
  });
}

/**
 * Whether a paste there is a part of what is being typed. Over a refused text it is a second try,
 * unless some of that text is selected or it has been changed.
 * @param {EventTarget | null} target
 */
function isEditing(target) {
  const { value, selectionStart, selectionEnd } = textField();
  if (target !== textField()) return target instanceof HTMLInputElement && target.type === "text";
  return value !== "" && (value !== refusedText || selectionStart !== selectionEnd);
}

/** @param {string} id */
const reveal = (id) => byId(id).scrollIntoView({ block: "nearest" });

/**
 * @param {State} state
 * @param {SiteWords} words
 */
function drawOffer(state, { replaced }) {
  const { asAttempt } = state;
  byId("replaced").hidden = !pairIn(state);
  const said = [asAttempt ? replaced.puzzle : replaced.board];
  const isOther = Boolean(asAttempt?.lostGivens.length);
  if (isOther) said.push(replaced.givens);
  // To lock an attempt would make givens of its mistakes.
  byId("judge").classList.toggle("main", asAttempt !== null && !isOther);
  byId("lock").classList.toggle("main", asAttempt === null || isOther);
  redraw(byId("replaced-words"), new Text(said.join("")));
}

/**
 * @param {State} state
 * @param {SiteWords} words
 */
export function drawPaste(state, words) {
  const { sheet, paste } = state;
  drawOffer(state, words);
  const isReading = paste?.pasted === "pending";
  setAttributes(byId("read"), { "aria-busy": isReading || null });
  byId("read").textContent = isReading ? words.labels.reading : words.labels.read;

  const pasted = pastedIn(state);
  const { boards = [], more = false, unread = 0 } = pasted && !pasted.refusal ? pasted : {};
  const isShown = (/** @type {Sheet} */ other) =>
    other.cells === sheet.cells && other.rules === sheet.rules;

  byId("among").hidden = boards.length + unread < 2;
  byId("among-label").textContent = words.among(boards.length + unread, more, unread);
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
