// The rules that a setter can turn on, and the drawing of jigsaw regions.

import { amend, causeOf } from "../binding/calls.js";
import { put } from "../game/cursor.js";
import { edit } from "../game/moves.js";
import { byId, element, redraw } from "../page.js";
import { state, update } from "../state.js";
import { onPress, setIdle, setShown } from "./buttons.js";
import { focusGrid } from "./grid.js";
import { placeOf } from "./typing.js";

/** @import { Change, Phrase } from "../binding/types.js" */
/** @import { State } from "../state.js" */
/** @import { SiteWords } from "../words/english.js" */

export function setUpSetter() {
  byId("switches").addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) apply({ switch: [target.value, target.checked] });
  });
  onPress({
    "draw-regions": () => {
      edit(state.sheet, { selected: 0 }, state.regions ?? regionsOf(state));
      focusGrid();
    },
    "use-boxes": () => apply({ regions: null }),
    "regions-done": () => {
      const isChanged = String(state.regions) !== String(regionsOf(state));
      if (isChanged) apply({ regions: state.regions });
      else endDrawing();
    },
    "regions-cancel": endDrawing,
  });
  setUpDragging();
}

/** A drag gives each cell that it crosses the region of the cell that it began in. */
function setUpDragging() {
  let dragged = 0;
  byId("grid").addEventListener("pointerdown", ({ target }) => {
    dragged = state.regions?.[placeOf(target) ?? -1] ?? 0;
  });
  byId("grid").addEventListener("pointermove", ({ clientX, clientY }) => {
    const place = dragged ? placeOf(document.elementFromPoint(clientX, clientY)) : null;
    if (place !== null && state.regions && state.regions[place] !== dragged) put(place, dragged);
  });
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => (dragged = 0));
}

/** @param {State} state */
const regionsOf = ({ examined }) => examined.cells.map(({ units }) => units[2][1] + 1);

const endDrawing = () => edit(state.sheet, {}, null);

/** @param {Change} change */
function apply(change) {
  try {
    edit(amend(state.sheet, change), {}, "regions" in change ? null : state.regions);
  } catch (thrown) {
    update({ badRules: causeOf(thrown) });
  }
}

/** @type {(change: Change) => Phrase | null} */
function faultIn(change) {
  try {
    amend(state.sheet, change);
    return null;
  } catch (thrown) {
    return causeOf(thrown);
  }
}

/**
 * @param {State} state
 * @param {SiteWords} words
 */
export function drawSetter({ examined, regions, badRules }, words) {
  const labels = examined.switches.map(([rule]) =>
    element("label", {}, element("input", { type: "checkbox", value: rule }), words.ruleName(rule)),
  );
  redraw(byId("switches"), ...labels);
  byId("switches")
    .querySelectorAll("input")
    .forEach((box, at) => (box.checked = examined.switches[at][1]));
  redraw(byId("bad-rules"), ...(badRules ? [new Text(words.sentence(badRules))] : []));
  setShown({ "regions-panel": regions !== null, "use-boxes": examined.boxShape === null });
  if (!regions) return;

  const fault = faultIn({ regions });
  redraw(byId("regions-fault"), new Text(fault ? words.sentence(fault) : words.labels.regionsFit));
  setIdle({ "regions-done": fault !== null });
}
