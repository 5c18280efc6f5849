// The keys on the page, for a finger or a mouse.

import { backspace, isEntering, write } from "../game/cursor.js";
import { redo, undo } from "../game/moves.js";
import { byId, element, redraw } from "../page.js";
import { onPress, setIdle } from "./buttons.js";

/** @import { State } from "../state.js" */
/** @import { SiteWords } from "../words/english.js" */

export function setUpKeypad() {
  // The focus stays in the grid, so that keys and the keypad can be mixed.
  byId("keys").addEventListener("mousedown", (event) => event.preventDefault());
  byId("keypad").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) write(Number(target.value));
  });
  onPress({ erase: backspace, undo, redo });
}

/**
 * @param {State} state
 * @param {SiteWords} words
 */
export function drawKeypad(state, { labels }) {
  const { examined, timeline, regions } = state;
  const [, ...symbols] = examined.symbols;
  const keys = symbols.map((symbol, at) =>
    element("button", { type: "button", value: at + 1 }, symbol),
  );
  const skip = element(
    "button",
    { type: "button", value: 0, id: "skip" },
    regions ? labels.keep : labels.skip,
  );
  redraw(byId("keypad"), ...keys, ...(isEntering(state) ? [skip] : []));
  setIdle({ undo: !timeline.moved(-1), redo: !timeline.moved(1) });
}
