// "Why?" and "Hint": their buttons, and the words for each page. The grid draws the rest.

import { put } from "../game/cursor.js";
import { isLocked } from "../game/givens.js";
import { pageOf, pagesOf } from "../game/guide-pages.js";
import { closeGuide, openGuide } from "../game/searches.js";
import { LANGUAGES, byId, element, language, prose, redraw, setAttributes } from "../page.js";
import { state, update } from "../state.js";
import { onPress, setIdle, setShown } from "./buttons.js";
import { isField } from "./typing.js";

/** @import { Page } from "../game/guide-pages.js" */
/** @import { Guide, State } from "../state.js" */
/** @import { SiteWords } from "../words/english.js" */

export function setUpGuide() {
  onPress({
    why: () => begin(wrongCellOf(state)),
    hint: () => begin(null),
    "guide-back": () => turn(-1),
    "guide-next": () => (isAtEnd(state.guide) ? finish() : turn(1)),
    "guide-skip": () => {
      byId("guide-next").focus({ preventScroll: true });
      turn(pagesToLastStep(state.guide));
    },
    "guide-close": closeGuide,
  });
  document.addEventListener("keydown", ({ key, target }) => {
    if (byId("checker").hidden || isField(target)) return;
    if (key === "Escape" && state.guide) closeGuide();
    if (key.normalize("NFKC") === "?" && canHint(state)) begin(wrongCellOf(state));
  });
}

/**
 * The selected entry if that is wrong, or else the first that is.
 * @param {State} state
 */
function wrongCellOf({ examined, selected, mistakes }) {
  if (!Array.isArray(mistakes)) return null;
  const { name } = examined.cells[selected];
  return mistakes.includes(name) ? name : (mistakes[0] ?? null);
}

/** @param {State} state */
function canHint(state) {
  const { sheet, searched, examined, regions } = state;
  const isOpen = !regions && (examined.values.includes(0) || wrongCellOf(state) !== null);
  return isLocked(sheet) && isOpen && (searched === "pending" || searched.solution !== null);
}

/** @param {string | null} cell */
function begin(cell) {
  openGuide(cell);
  byId("guide-next").focus({ preventScroll: true });
  byId("frame").scrollIntoView({ block: "nearest" });
}

/** @param {number} pages */
function turn(pages) {
  const { guide } = state;
  if (guide) update({ guide: { ...guide, page: guide.page + pages } });
}

/** @param {Guide | null} guide */
const isAtEnd = (guide) => guide?.page === pagesOf(guide).length - 1;

/** @param {Guide | null} guide */
function pagesToLastStep(guide) {
  const pages = pagesOf(guide);
  return pages.findIndex(({ number }) => number === pages.at(-1)?.number) - (guide?.page ?? 0);
}

/** A reason ends with the entry that goes, and a hint with the digit that comes. */
function finish() {
  const marks = pageOf(state.guide)?.step.marks ?? [];
  const [name, digit] = marks.find(([, , role]) => role === "placed") ?? [state.guide?.cell, 0];
  const selected = state.examined.cells.findIndex((cell) => cell.name === name);
  put(selected, digit, { selected });
}

/**
 * @param {State} state
 * @param {SiteWords} words
 */
export function drawGuide(state, words) {
  const [{ guide }, { labels }, wrongCell] = [state, words, wrongCellOf(state)];
  setShown({
    why: wrongCell !== null && !state.regions,
    hint: canHint(state),
    "guide-panel": guide !== null,
    "guide-skip": pagesToLastStep(guide) > 3,
  });
  setAttributes(byId("why"), { "aria-label": wrongCell && words.whyWrong(wrongCell) });
  const pagesRead = pagesOf(guide).slice(0, (guide?.page ?? 0) + 1);
  const showsSteps = Boolean(guide?.cell) || pagesRead.some(({ part }) => part === "step");
  byId("checker").classList.toggle("shows-steps", showsSteps);
  if (!guide) return byId("guide").replaceChildren();

  const page = pageOf(guide);
  const count = pagesOf(guide).at(-1)?.number;
  const { cells, values, symbols } = state.examined;
  const entry = symbols[values[cells.findIndex(({ name }) => name === guide.cell)]];
  const title = guide.cell ? words.whyNot(guide.cell, entry) : labels.hint;
  byId("guide-title").textContent =
    page && Number(count) > 1 ? `${title} (${page.number}/${count})` : title;
  const last = guide.cell ? labels.eraseIt : labels.fillIn;
  const next = { where: labels.showTechnique, technique: labels.showStep, step: labels.next };
  byId("guide-next").textContent = page && isAtEnd(guide) ? last : next[page?.part ?? "step"];
  setIdle({ "guide-back": guide.page === 0, "guide-next": !page });

  const isBusy = guide.steps === "pending";
  const said = page
    ? [element("p", {}, ...wordsOn(page, words)), ...noteOn(page, state, words)]
    : [element("p", { "aria-busy": isBusy || null }, isBusy ? labels.thinking : labels.noStep)];
  // A screen reader is told of a page that is new, and of no other.
  redraw(byId("guide"), element("div", { "data-page": page && guide.page }, ...said));
}

/**
 * @param {Page} page
 * @param {SiteWords} words
 */
function wordsOn({ part, step }, words) {
  if (part === "where") {
    return prose(words.lookAt(step.units.map(LANGUAGES[language].unit), step.cells));
  }
  if (!step.technique) return [element("strong", {}, words.sentence(step.words))];
  const [name, meaning] = words.technique(step.technique);
  const rest = part === "technique" ? meaning : words.sentence(step.words);
  return [element("strong", {}, name), words.colon, rest];
}

/**
 * Owns up to entries that the board of a step lacks.
 * @param {Page} page
 * @param {State} state
 * @param {SiteWords} words
 */
function noteOn({ step }, { examined, guide }, { labels }) {
  const isHidden = (/** @type {number} */ value, /** @type {number} */ place) =>
    value > 0 && value !== step.values[place] && examined.cells[place].name !== guide?.cell;
  const note = guide?.cell ? labels.entriesHidden : labels.mistakesHidden;
  return guide?.page === 0 && examined.values.some(isHidden)
    ? [element("p", { class: "aside" }, note)]
    : [];
}
