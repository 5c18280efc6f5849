// The one place that holds what the reader has chosen. Everything on the page is drawn from it.

import { chinese } from "./chinese.js";
import { english } from "./english.js";
import { recording } from "./recording.js";

/**
 * @typedef {object} State
 * @property {number} board Counts from 1.
 * @property {number} step Counts from 1.
 * @property {string} code The id of a listing.
 * @property {keyof typeof LANGUAGES} lang
 * @property {boolean} playing
 */

export const LANGUAGES = { en: english, zh: chinese };

/** @type {Readonly<State>} */
export const INITIAL = {
  board: 1,
  step: 1,
  code: recording.listings[0].id,
  lang: navigator.language.startsWith("zh") ? "zh" : "en",
  playing: false,
};

/** @type {Readonly<State>} */
export let state = INITIAL;

/** @type {(() => void)[]} */
const stateListeners = [];

/** @param {() => void} listener */
export function onChange(listener) {
  stateListeners.push(listener);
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
  stateListeners.forEach((listener) => listener());
}

export function currentScene() {
  return recording.scenes[state.board - 1];
}

/**
 * The nearest whole number from 1 to `most`.
 * @param {number} value
 * @param {number} most
 */
function clamp(value, most) {
  return Math.min(Math.max(Math.round(value) || 1, 1), most);
}
