// Draws the solutions in their tabs, and marks the lines that a step runs.

import { byId, classes, element, isShortcut, prose, redraw, setAttributes } from "./dom.js";
import { change, recording } from "./state.js";

/** @import { Words } from "./english.js" */
/** @import { Listing, Moment, Part } from "./recording.js" */

const KEYWORDS =
  "class const continue def else fn for func function if impl in let mut pub public return var";

/** Splitting on it gives plain text, a keyword and a literal in turn. */
const TOKEN = new RegExp(
  `\\b(${KEYWORDS.replaceAll(" ", "|")})\\b|('.'|"."|\\b(?:\\d\\w*|[Tt]rue|[Ff]alse)\\b)`,
);

function addTabs() {
  const { listings } = recording;
  const tabs = listings.map(({ id, name }) =>
    element(
      "button",
      { id: `tab-${id}`, type: "button", role: "tab", "aria-controls": "listing" },
      name,
    ),
  );
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => change({ code: listings[index].id }));
    tab.addEventListener("keydown", (event) => {
      const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (target === undefined || event.defaultPrevented || isShortcut(event)) return;
      event.preventDefault();
      const next = tabs[(target + tabs.length) % tabs.length];
      next.focus();
      next.click();
    });
  });
  byId("tabs").append(...tabs);
}

/**
 * @param {Moment} moment
 * @param {Words} words
 */
export function drawCode(moment, words) {
  const { scene, listing } = moment;
  if (!byId("tabs").hasChildNodes()) addTabs();
  const parts = partsRun(moment);
  // Under other rules, or with other symbols, this code would not compute these values.
  const isOwnBoard = scene.classic && scene.symbols.join("") === "123456789";
  const values = isOwnBoard ? valuesAt(moment) : {};
  for (const { id } of recording.listings) {
    const selected = id === listing.id;
    setAttributes(byId(`tab-${id}`), { "aria-selected": selected, tabindex: selected ? 0 : -1 });
  }
  redraw(byId("listing"), codeOf(listing.lines, parts, values));
  setAttributes(byId("listing"), { "aria-labelledby": `tab-${listing.id}` });
  byId("caveat").hidden = isOwnBoard;
  byId("caveat").replaceChildren(
    ...prose(scene.classic ? words.otherSymbols(scene.symbols) : words.caveat(scene)),
  );
}

/**
 * @param {Listing["lines"]} lines
 * @param {Part[]} parts
 * @param {Partial<Record<Part, number>>} values
 */
function codeOf(lines, parts, values) {
  const indents = lines.map(({ text }) => text.length - text.trimStart().length);
  const oneLevel = indents.find((indent) => indent > 0) ?? 1;
  const drawn = lines.map(({ text, part }, at) => {
    const indent = element("span", { class: "indent" }, text.slice(0, indents[at]));
    const attributes = {
      class: classes({ line: true, ran: part !== null && parts.includes(part) }),
      "data-part": part,
      "aria-current": part === parts.at(-1) || null,
      style: `--depth: ${indents[at] / oneLevel}; --level: ${oneLevel}`,
    };
    const statement = element(
      "span",
      { "data-value": part && values[part] },
      ...highlighted(text.trimStart()),
    );
    return element("span", attributes, indent, statement);
  });
  return element("code", {}, ...drawn);
}

/**
 * The parts of the code that a step runs, in order. It rests on the last.
 * @param {Moment} moment
 */
function partsRun({ scene, frame, visit, isLast }) {
  /** @type {Part[]} */
  const parts = visit ? ["bit", "box", "test", frame.conflict ? "reject" : "mark"] : ["start"];
  if (isLast && scene.valid) parts.push("accept");
  return parts;
}

/**
 * What lines come to, shown at their ends as in a debugger.
 * @param {Moment} moment
 * @returns {Partial<Record<Part, number>>}
 */
function valuesAt({ visit }) {
  return visit ? { bit: visit.bit, box: visit.units[2][1], test: visit.overlap } : {};
}

/** @param {string} text */
function highlighted(text) {
  return text.split(TOKEN).flatMap((piece, at) => {
    const kind = [null, "keyword", "literal"][at % 3];
    return piece ? [kind ? element("span", { class: kind }, piece) : piece] : [];
  });
}
