// Every change to the board in hand. Each can be undone, and goes into the address.

import { examine } from "../binding/calls.js";
import { allFields, setFields } from "../page.js";
import { state, update } from "../state.js";
import { textOf } from "./givens.js";
import { fieldsFor, isSame } from "./link.js";
import { joined, pairIn } from "./pairing.js";
import { searchFor } from "./searches.js";
import { Timeline } from "./timeline.js";

/** @import { Sheet } from "../binding/types.js" */
/** @import { Position, State } from "../state.js" */

/**
 * A sheet in its usual spelling. It throws if that is no board.
 * @param {Sheet} given
 */
function opened(given) {
  const { board, givens } = examine(given);
  return { ...given, cells: board, givens: givens && textOf(givens) };
}

/**
 * Takes up the present of a timeline. What was said of the board before goes with it.
 * @param {Timeline<Position>} timeline
 * @param {Partial<State>} cursor
 */
function adopt(timeline, cursor) {
  const [{ sheet }, pair] = [timeline.present, pairIn(timeline.present)];
  const found = searchFor(sheet);
  const examined = examine(sheet, found.searched === "pending" ? null : found.searched.solution);
  const isRefused = state.paste?.pasted !== "pending" && state.paste?.pasted.refusal;
  update({
    ...found,
    ...timeline.present,
    examined,
    asAttempt: pair?.board === sheet ? examine(joined(pair)) : null,
    timeline,
    selected: examined.size === state.examined.size ? state.selected : 0,
    hasMovedOn: false,
    figure: "",
    badRules: null,
    badLink: null,
    paste: isRefused ? null : state.paste,
    ...cursor,
  });
}

/**
 * Takes up the board of an address, or throws and changes nothing. Undo stops at a board that was
 * opened: the way to the one before is the browser's Back.
 * @param {Sheet} given
 */
export function open(given) {
  const sheet = opened(given);
  const isNew = !isSame(sheet, state.sheet);
  adopt(isNew ? new Timeline([{ sheet, replaced: null, regions: null }]) : state.timeline, {});
}

export const writeAddress = () => setFields(fieldsFor(state.sheet, allFields()));

/**
 * @param {Sheet} sheet
 * @param {(Sheet | null)[]} others The first that pairs with the sheet is kept beside it.
 * @param {Partial<State>} cursor
 * @param {Position["regions"]} regions
 */
function move(sheet, others, cursor, regions = null) {
  const replaced = others.find((other) => pairIn({ sheet, replaced: other })) ?? null;
  const isMove =
    !isSame(sheet, state.sheet) ||
    replaced !== state.replaced ||
    String(regions) !== String(state.regions);
  adopt(isMove ? state.timeline.followedBy({ sheet, replaced, regions }) : state.timeline, cursor);
  writeAddress();
}

/**
 * Starts on a board that has nothing to do with the one in hand, or throws and changes nothing.
 * @param {Sheet} sheet
 */
export const start = (sheet) => move(opened(sheet), [], { selected: 0 });

/**
 * Puts a pasted board in the place of the one in hand, or throws and changes nothing.
 * @param {Sheet} sheet
 */
export const replace = (sheet) => move(opened(sheet), [state.sheet, state.replaced], {});

/**
 * Changes the board in hand, or the regions being drawn. An attempt stays beside its puzzle, but a
 * puzzle that is played lets go of the board that it replaced.
 * @param {Sheet} sheet
 * @param {Partial<State>} cursor
 */
export const edit = (sheet, cursor = {}, regions = state.regions) =>
  move(sheet, state.asAttempt ? [state.replaced] : [], cursor, regions);

/**
 * The cursor goes to the cell that changes, if that is only one.
 * @param {-1 | 1} step
 */
function travel(step) {
  const timeline = state.timeline.moved(step);
  if (!timeline) return;
  const [before, after] = [state.sheet.cells, timeline.present.sheet.cells];
  const changed = [...after].flatMap((cell, place) => (cell === before[place] ? [] : [place]));
  adopt(timeline, changed.length === 1 ? { selected: changed[0] } : {});
  writeAddress();
}

export const undo = () => travel(-1);

export const redo = () => travel(1);
