// Draws the grid: as it is played, as a step of the guide has it, or as its regions are drawn.

import { isFixed } from "../game/givens.js";
import { pageOf } from "../game/guide-pages.js";
import { byId, classes, element, isIn, redraw, tableOf, unseen } from "../page.js";

/** @import { Page } from "../game/guide-pages.js" */
/** @import { Attributes, Content, Layout } from "../page.js" */
/** @import { State } from "../state.js" */
/** @import { SiteWords } from "../words/english.js" */

/**
 * @typedef {object} Look What one cell shows.
 * @property {Attributes} attributes
 * @property {Content[]} content
 * @property {(string | false)[]} said What a screen reader gets beside that.
 */

/** @param {string} symbol */
const digitOf = (symbol) => element("span", { class: "digit" }, symbol);

/**
 * @param {State} state
 * @param {SiteWords} words
 */
export function drawGrid(state, words) {
  const { examined, selected, regions } = state;
  const page = pageOf(state.guide);
  const lookOf = regions
    ? regionLooks(regions, state, words)
    : page
      ? stepLooks(page, state, words)
      : playLooks(state, words);

  /** @param {number} place */
  const cell = (place) => {
    const { attributes, content, said } = lookOf(place);
    const own = {
      tabindex: place === selected ? 0 : -1,
      "data-place": place,
      "aria-selected": place === selected,
    };
    return element(
      "td",
      { "data-state": "plain", ...attributes, ...own },
      ...content,
      unseen(` ${said.filter(Boolean).join(", ")}`),
    );
  };

  const hadFocus = byId("grid").contains(document.activeElement);
  byId("frame").dataset.view = regions ? "regions" : page ? "step" : "play";
  redraw(byId("grid"), ...tableOf(regions ? withRegions(examined, regions) : examined, null, cell));
  if (hadFocus) focusGrid();
}

export function focusGrid() {
  const selected = byId("grid").querySelector("[aria-selected=true]");
  if (selected instanceof HTMLElement && selected !== document.activeElement) selected.focus();
}

/** @type {(state: State, words: SiteWords) => (place: number) => Look} */
function playLooks({ sheet, examined, selected, mistakes }, { labels }) {
  const { cells, values, symbols, givens, conflicts, violations, differing } = examined;
  const faulty = new Set([...conflicts, ...violations].flatMap((fault) => fault.cells));
  for (const place of examined.lostGivens) faulty.add(cells[place].name);
  for (const name of differing) faulty.add(name);
  const wrongCells = new Set(Array.isArray(mistakes) ? mistakes : []);

  return (place) => {
    const [{ name, units }, digit] = [cells[place], values[place]];
    const isGiven = digit > 0 && digit === givens?.[place];
    const [conflict, wrong] = [faulty.has(name), wrongCells.has(name)];
    const peer = units.some((unit) => isIn(cells[selected], unit));
    return {
      attributes: {
        class: classes({ peer, wrong, entry: givens !== null && !isGiven }),
        "data-state": conflict ? "conflict" : "plain",
        "aria-readonly": isFixed(sheet, place) || null,
        "aria-invalid": conflict || wrong || null,
      },
      content: [digitOf(symbols[digit])],
      said: [
        !digit && labels.blank,
        isGiven && labels.given,
        conflict && labels.conflict,
        wrong && labels.wrong,
      ],
    };
  };
}

/** @type {(page: Page, state: State, words: SiteWords) => (place: number) => Look} */
function stepLooks({ part, step }, { examined, guide }, { labels, roles }) {
  const { cells, symbols, givens } = examined;
  const isWhole = part === "step";

  return (place) => {
    const [square, digit] = [cells[place], step.values[place]];
    const area = step.units.some((unit) => isIn(square, unit));
    const pattern = (isWhole || step.units.length === 0) && step.cells.includes(square.name);
    const blocker = isWhole && step.blockers.includes(square.name);
    const own = isWhole ? step.marks.filter(([name]) => name === square.name) : [];
    const placed = own.filter(([, , role]) => role === "placed");
    const marks = (placed.length > 0 ? placed : own).map(([, value, role]) =>
      element("span", { "data-role": role }, symbols[value], unseen(` ${roles[role]},`)),
    );
    const [entry, derived] = [digit !== givens?.[place], digit !== examined.values[place]];
    const asked = square.name === guide?.cell;
    return {
      attributes: { class: classes({ area, pattern, blocker, asked, entry, derived }) },
      content: [
        marks.length > 0
          ? element("span", { class: "marks", "data-count": Math.min(marks.length, 10) }, ...marks)
          : digitOf(symbols[digit]),
      ],
      said: [
        !digit && marks.length === 0 && labels.blank,
        (pattern || blocker) && labels.inPattern,
      ],
    };
  };
}

/** @type {(regions: number[], state: State, words: SiteWords) => (place: number) => Look} */
function regionLooks(regions, { examined }, { labels }) {
  return (place) => ({
    attributes: { style: `--region: ${regions[place]}` },
    content: [unseen(`${labels.region} `), digitOf(examined.symbols[regions[place]])],
    said: [],
  });
}

/** @type {(layout: Layout, regions: number[]) => Layout} */
const withRegions = (layout, regions) => ({
  ...layout,
  cells: layout.cells.map((cell, place) => ({
    ...cell,
    units: cell.units.with(2, ["region", regions[place]]),
  })),
});
