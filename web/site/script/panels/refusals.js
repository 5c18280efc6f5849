// Says why a text or a link was refused, and offers each control that could mend it.

import { writeAddress } from "../game/moves.js";
import { pastedIn, read, readAddress, takeReadable } from "../game/reading.js";
import { byId, element, redraw } from "../page.js";
import { state } from "../state.js";
import { onPress, setShown } from "./buttons.js";
import { textField } from "./paste.js";

/** @import { Mend, Refusal } from "../binding/types.js" */
/** @import { State } from "../state.js" */
/** @import { SiteWords } from "../words/english.js" */

export function setUpRefusals() {
  onPress({
    "mend-link": () => {
      readAddress(true);
      writeAddress();
    },
    "take-readable": takeReadable,
    "edit-text": editText,
  });
  byId("mends").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) choose(target.parentElement);
  });
  byId("mends").addEventListener("keydown", ({ target, key, isComposing }) => {
    if (target instanceof HTMLInputElement && key === "Enter" && !isComposing)
      choose(target.closest("div"));
  });
}

/**
 * Reads the text again, with the mend that a control stands for.
 * @param {HTMLElement | null} control
 */
function choose(control) {
  const { paste } = state;
  const offered = pastedIn(state)?.refusal?.mends[Number(control?.dataset.mend)];
  if (!paste || !offered) return;
  const value = control?.querySelector("input")?.value.normalize("NFKC").trim();
  const mend = /** @type {Mend} */ (value === undefined ? offered : { ...offered, value });
  read(paste.text, [...paste.mends, mend]);
}

/** Puts the caret on the line that is at fault. */
function editText() {
  const [field, line] = [textField(), pastedIn(state)?.refusal?.line ?? 1];
  const before = field.value.split("\n", line - 1);
  const start = before.reduce((length, own) => length + own.length + 1, 0);
  field.focus();
  field.setSelectionRange(start, start);
}

/**
 * @param {State} state
 * @param {SiteWords} words
 */
export function drawRefusals(state, words) {
  const [{ badLink }, pasted] = [state, pastedIn(state)];
  const refusal = pasted?.refusal ?? null;
  /** @type {(heading: string, refusal: Refusal | null) => Node[]} */
  const message = (heading, refusal) =>
    refusal ? [element("strong", {}, heading), new Text(words.refusal(refusal))] : [];
  redraw(byId("bad-link"), ...message(words.badLink, badLink));
  redraw(byId("bad-text"), ...message(words.badText, refusal));
  redraw(byId("mends"), ...(refusal?.mends ?? []).map((mend, at) => controlFor(mend, at, words)));

  const [linkMend] = badLink?.mends ?? [];
  if (linkMend) byId("mend-link").textContent = words.mend(linkMend);
  byId("take-readable").textContent = words.takeReadable(pasted?.boards.length ?? 0);
  setShown({
    "mend-link": linkMend !== undefined,
    "take-readable": Boolean(refusal && pasted?.boards.length),
    "edit-text": refusal !== null && textField().value !== "",
  });
}

/**
 * A button, after a field if the mend lacks its value.
 * @param {Mend} mend
 * @param {number} at
 * @param {SiteWords} words
 */
function controlFor(mend, at, words) {
  const button = (/** @type {string} */ name) => element("button", { type: "button" }, name);
  const input = element("input", {
    type: "text",
    size: 10,
    autocapitalize: "off",
    spellcheck: false,
  });
  const parts =
    "value" in mend && mend.value === null
      ? [element("label", {}, words.mend(mend), input), button(words.labels.readAgain)]
      : [button(words.mend(mend))];
  return element("div", { "data-mend": at }, ...parts);
}
