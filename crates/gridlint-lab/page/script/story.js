// Says in words what a step did, and at the end what the scan found.

import { byId, classes, element, prose, redraw, setAttributes } from "./dom.js";
import { maskCount } from "./recording.js";

/** @import { Words } from "./english.js" */
/** @import { Conflict, Moment, Scene } from "./recording.js" */

/**
 * @param {Moment} moment
 * @param {Words} words
 */
export function drawStory(moment, words) {
  const { scene, step, isLast } = moment;
  const verdict = scene.valid ? "valid" : "invalid";
  for (const id of ["sentence", "verdict-panel"]) {
    setAttributes(byId(id), { "data-verdict": isLast ? verdict : null });
  }

  // A screen reader repeats a live region whenever it is rewritten, even with the same words.
  const sentence = element("span", {}, ...prose(sentenceOf(moment, words)));
  if (!sentence.isEqualNode(byId("sentence").firstChild))
    byId("sentence").replaceChildren(sentence);

  const filled = scene.values.filter(Boolean).length;
  redraw(
    byId("verdict"),
    element("p", { class: "badge" }, words.labels[isLast ? verdict : "undecided"]),
    ...(isLast ? findingsOf(scene, words) : [element("p", {}, words.pending(step - 1, filled))]),
  );
}

/**
 * @param {Moment} moment
 * @param {Words} words
 */
function sentenceOf({ scene, frame, visit, isLast }, words) {
  if (visit && frame.conflict) return words.rejected(visit, frame.conflict);
  const sentence = visit ? words.accepted(visit) : words.start(maskCount(scene));
  return isLast && scene.valid ? sentence + words.finished : sentence;
}

/**
 * @param {Scene} scene
 * @param {Words} words
 */
function findingsOf({ values, symbols, valid, tests, reached, unreached }, words) {
  if (valid)
    return [element("p", {}, values.includes(0) ? words.allClear(tests.length) : words.solved)];

  /** @type {(conflicts: Conflict[], cellState: string) => HTMLElement} */
  const list = (conflicts, cellState) => {
    const items = conflicts.map((conflict) =>
      element(
        "li",
        {},
        element("span", { "data-state": cellState }),
        words.clash(conflict, symbols),
      ),
    );
    // A long list scrolls, which a keyboard can only do if the list takes the focus.
    const scrolls = items.length > 5;
    const attributes = { class: classes({ legend: true, scrolls }), tabindex: scrolls ? 0 : null };
    return element("ul", attributes, ...items);
  };
  const findings = [list(reached, "conflict")];
  if (unreached.length > 0) {
    findings.push(
      element("p", {}, words.unreached(unreached.length)),
      list(unreached, "unreached"),
    );
  }
  return findings;
}
