// The buttons, the seek bar and the keys that move through the steps, and the timer that plays them.

import { byId, control, isShortcut, setAttributes } from "./dom.js";
import { change, currentScene, onChange, state } from "./state.js";

/** @import { Words } from "./english.js" */
/** @import { Moment } from "./recording.js" */

const MILLISECONDS_A_STEP = 1600;

/** @param {number} step */
const goTo = (step) => change({ step, playing: false });

/** What each button does, by its id. */
const ACTIONS = {
  first: () => goTo(1),
  back: () => goTo(state.step - 1),
  next: () => goTo(state.step + 1),
  last: () => goTo(currentScene().frames.length),
  play: () => {
    const ended = state.step === currentScene().frames.length;
    change({ playing: !state.playing, step: ended ? 1 : state.step });
  },
};

const KEYS = new Map([
  ["Home", ACTIONS.first],
  ["ArrowLeft", ACTIONS.back],
  ["ArrowRight", ACTIONS.next],
  ["End", ACTIONS.last],
  [" ", ACTIONS.play],
]);

let stepTimer = 0;

/** Whether the focus is where a click left it, and not where Tab took it. */
let isPointing = false;

export function setUpPlayer() {
  for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
  byId("seek").addEventListener("input", () => goTo(Number(control("seek").value)));
  byId("speed").addEventListener("change", scheduleStep);
  document.addEventListener("pointerdown", () => (isPointing = true));
  // It comes before the focused control's own listener.
  document.addEventListener("keydown", takeKey, { capture: true });
  onChange(scheduleStep);
}

/**
 * @param {Moment} moment
 * @param {Words} words
 */
export function drawPlayer({ scene, step, isLast }, words) {
  const position = words.position(step, scene.frames.length);
  byId("position").textContent = position;
  setAttributes(byId("seek"), { max: scene.frames.length, "aria-valuetext": position });
  control("seek").value = String(step);

  // A `disabled` button would drop the focus just as its reader gets to an end.
  const atEnd = { first: step === 1, back: step === 1, next: isLast, last: isLast };
  for (const [id, idle] of Object.entries(atEnd))
    setAttributes(byId(id), { "aria-disabled": idle });

  const label = words.labels[state.playing ? "pause" : "play"];
  setAttributes(byId("play"), { "aria-label": label, title: label, "data-playing": state.playing });
  // Speech cannot keep up with playing. It starts again with the last step.
  setAttributes(byId("sentence"), { "aria-live": state.playing ? "off" : "polite" });
}

function scheduleStep() {
  clearTimeout(stepTimer);
  if (!state.playing) return;
  const delay = MILLISECONDS_A_STEP / Number(control("speed").value);
  stepTimer = setTimeout(() => state.playing && change({ step: state.step + 1 }), delay);
}

/** @param {KeyboardEvent} event */
function takeKey(event) {
  if (event.key === "Tab") isPointing = false;
  const [action, focused] = [KEYS.get(event.key), document.activeElement];
  if (!action || isShortcut(event) || byId("scan").hidden) return;
  // One who clicked a control is done with it. One who tabbed to it means to use its keys.
  if (isPointing && focused instanceof HTMLElement) focused.blur();
  else if (
    focused?.matches(
      event.key === " " ? "button, select, .scrolls" : "[role=tab], select, .scrolls",
    )
  )
    return;
  event.preventDefault();
  action();
}
