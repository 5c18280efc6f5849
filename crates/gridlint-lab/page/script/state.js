// The recording on show, and the reader's place in it, which the address mirrors.

import { fieldOf, noteFields, setFields } from "./address.js";

/** @import { Recording } from "./recording.js" */

/**
 * @typedef {object} State
 * @property {number} board Counts from 1.
 * @property {number} step Counts from 1.
 * @property {string} code The id of a listing.
 * @property {boolean} playing
 */

/** @type {Recording} */
export let recording;

/** @type {Readonly<State>} */
export let state = { board: 1, step: 1, code: "", playing: false };

/** @type {(() => void)[]} */
const stateListeners = [];

/** @param {() => void} listener */
export function onChange(listener) {
  stateListeners.push(listener);
}

/**
 * Opens a recording at the place that the address names.
 * @param {Recording} recorded
 */
export function load(recorded) {
  recording = recorded;
  change({
    board: Number(fieldOf("board")),
    step: Number(fieldOf("step")),
    code: fieldOf("code") ?? "",
    playing: false,
  });
}

/**
 * Changes the state, keeping it within the recording. Playing ends at the last step.
 * @param {Partial<State>} changes
 */
export function change(changes) {
  const next = { ...state, ...changes };
  next.board = clamp(next.board, recording.scenes.length);
  const steps = recording.scenes[next.board - 1].frames.length;
  next.step = clamp(next.step, steps);
  next.playing &&= next.step < steps;
  state = next;
  const listing = currentListing();
  (state.playing ? noteFields : setFields)({
    step: String(state.step),
    board: state.board > 1 ? String(state.board) : null,
    code: listing === recording.listings[0] ? null : listing.id,
  });
  stateListeners.forEach((listener) => listener());
}

/** Stops playing, and leaves the address and the page alone. */
export function halt() {
  state = { ...state, playing: false };
}

export function currentScene() {
  return recording.scenes[state.board - 1];
}

export function currentListing() {
  return recording.listings.find(({ id }) => id === state.code) ?? recording.listings[0];
}

/**
 * The nearest whole number from 1 to `most`.
 * @param {number} value
 * @param {number} most
 */
function clamp(value, most) {
  return Math.min(Math.max(Math.round(value) || 1, 1), most);
}
