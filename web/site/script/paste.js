// Text that is pasted anywhere on the page, or typed into its field.

import { messageOf, read } from "./checker.js";
import { game, play, update } from "./game.js";
import { byId, control, element, redraw } from "./page.js";

/** @import { Pasted } from "./checker.js" */
/** @import { SiteWords } from "./english.js" */
/** @import { Game } from "./game.js" */

/** Reading waits for nothing, so it is kept short. */
const LONGEST_TEXT = 2 ** 20;

/** @type {Pasted} */
let pasted = { boards: [], more: false };

/**
 * Why the last text was refused, and the sheet that stayed. Once that changes, the message goes.
 * @type {{ why: string | null, kept: Game["sheet"] } | null}
 */
let refusal = null;

export function setUpPaste() {
  byId("read").addEventListener("click", () => take(control("text").value));
  document.addEventListener("paste", (event) => {
    const [text, field] = [event.clipboardData?.getData("text"), control("text")];
    if (byId("checker").hidden || !text) return;
    event.preventDefault();
    field.value = text.length > LONGEST_TEXT ? "" : text;
    take(text);
  });
  byId("pasted").addEventListener("change", () =>
    play(pasted.boards[Number(control("pasted").value)].sheet),
  );
}

/** @param {string} text */
function take(text) {
  refusal = null;
  try {
    if (text.length > LONGEST_TEXT) refusal = { why: null, kept: game.sheet };
    else pasted = read(text);
  } catch (error) {
    refusal = { why: messageOf(error), kept: game.sheet };
  }
  if (refusal) update({});
  else play(pasted.boards[0].sheet);
  const hasChoice = !refusal && pasted.boards.length > 1;
  if (hasChoice) control("pasted").value = "0";
  byId(refusal ? "bad-text" : hasChoice ? "among" : "grid").scrollIntoView({ block: "nearest" });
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

  const { boards, more } = pasted;
  byId("among").hidden = boards.length < 2;
  byId("among-label").textContent = words.among(boards.length, more);
  const options = boards.map(({ line, field }, at) =>
    element("option", { value: at }, `${at + 1}. ${words.line(line)}${field ? ` (${field})` : ""}`),
  );
  redraw(byId("pasted"), ...options);
}
