// Takes a board from a text or from the address, or else finds out what would mend it.

import { causeOf, examine } from "../binding/calls.js";
import { Job } from "../binding/job.js";
import { allFields } from "../page.js";
import { state, update } from "../state.js";
import { fieldsOfLink, sheetIn, unknownIn, withUnchecked } from "./link.js";
import { open, replace, start } from "./moves.js";
import { joined, pairIn } from "./pairing.js";

/** @import { Mend, Pasted, Phrase } from "../binding/types.js" */

export const LONGEST_TEXT = 2 ** 20;

/** @type {(template: string, values?: Record<string, Phrase>) => Phrase} */
const phrase = (template, values = {}) => ({ template, values });

/** @type {(why: Phrase, mends?: Mend[]) => Pasted} */
const refused = (why, mends = []) => ({
  boards: [],
  more: false,
  unread: 0,
  refusal: { line: null, why, mends },
});

let readListener = () => {};

/** @type {Job<Pasted>} */
const reader = new Job("read", (pasted) => {
  // The reader refuses this site's own links, which may come with words around them.
  const link = pasted?.boards.length === 0 && pasted.unread === 1 && linkAmongWords();
  take(link || (pasted ?? refused(phrase("the text could not be read"))));
});

function linkAmongWords() {
  const { text = "", mends = [] } = state.paste ?? {};
  const words = text.split(/\s+/).filter((word) => word.includes("#"));
  const links = words.flatMap((word) => fieldsOfLink(word.replace(/[.,;:!?)]+$/, "")) ?? []);
  return links.length === 1 ? readLink(links[0], mends.length > 0) : null;
}

/** @param {() => void} listener Called once a text has been taken or refused. */
export function onRead(listener) {
  readListener = listener;
}

/**
 * @param {string} text
 * @param {Mend[]} mends
 */
export function read(text, mends = []) {
  reader.stop();
  update({ paste: { text, mends, pasted: "pending" } });
  if (text.length > LONGEST_TEXT) {
    return take(
      refused(
        phrase(
          "the text is longer than 1 MiB. For a file of many boards, use the gridlint command",
        ),
      ),
    );
  }
  const link = fieldsOfLink(text);
  if (link) take(readLink(link, mends.length > 0));
  else reader.start({ text: text.toWellFormed(), mends });
}

/** @param {Pasted} pasted */
function take(pasted) {
  update({ paste: state.paste && { ...state.paste, pasted } });
  if (!pasted.refusal) replace(pasted.boards[0].sheet);
  readListener();
}

/** Passes over the boards of the last text that were refused. */
export function takeReadable() {
  const pasted = pastedIn(state);
  if (pasted) take({ ...pasted, refusal: null });
}

/** @param {Pick<typeof state, "paste">} state */
export const pastedIn = ({ paste }) => (paste && paste.pasted !== "pending" ? paste.pasted : null);

/**
 * @param {URLSearchParams} fields
 * @param {boolean} takesUnknown Whether a field that is not known becomes an unchecked rule.
 * @returns {Pasted}
 */
function readLink(fields, takesUnknown) {
  const [known, unknown] = [sheetIn(fields), unknownIn(fields)];
  try {
    examine(known);
  } catch (thrown) {
    return refused(causeOf(thrown));
  }
  if (unknown.length > 0 && !takesUnknown) {
    const name = JSON.stringify(unknown[0]);
    return refused(phrase("it has the unknown field {name}", { name }), [
      { kind: "ignore", value: unknown },
    ]);
  }
  const sheet = unknown.length > 0 ? withUnchecked(known, unknown) : known;
  return { boards: [{ line: 1, field: null, sheet }], more: false, unread: 0, refusal: null };
}

/** Whatever an address holds, the reader is left with a checker that works, and is told why. */
export function readAddress(takesUnknown = false) {
  const { boards, refusal } = readLink(allFields(), takesUnknown);
  if (refusal) update({ badLink: refusal });
  else open(boards[0].sheet);
}

/** Judges the board by the puzzle, and with it any other attempts that came in the same text. */
export function joinPair() {
  const [pair, pasted] = [pairIn(state), pastedIn(state)];
  if (!pair) return;
  if (state.paste && pasted) {
    const boards = pasted.boards.map((board) => {
      const other = pairIn({ sheet: board.sheet, replaced: pair.puzzle });
      return other?.puzzle === pair.puzzle ? { ...board, sheet: joined(other) } : board;
    });
    update({ paste: { ...state.paste, pasted: { ...pasted, boards } } });
  }
  start(joined(pair));
}
