// What stays the same from step to step: the headings, the choice of board, and the ideas.

import { byId, control, element, prose } from "./dom.js";
import { entitle, translate } from "./language.js";
import { maskCount } from "./recording.js";
import { change, recording, state } from "./state.js";

/** @import { Words } from "./english.js" */
/** @import { Moment, Origin } from "./recording.js" */

export function setUpChooser() {
  byId("chooser").addEventListener("change", () =>
    change({ board: Number(control("chooser").value), step: 1, playing: false }),
  );
}

/**
 * @param {Moment} moment
 * @param {Words} words
 */
export function drawSurround({ scene, listing }, words) {
  const { scenes, more } = recording;
  const options = scenes.map(({ origin, valid }, at) => {
    const verdict = words.labels[valid ? "valid" : "invalid"];
    return element("option", { value: at + 1 }, `${at + 1}. ${nameOf(origin, words)} · ${verdict}`);
  });
  byId("chooser").replaceChildren(...options);
  control("chooser").value = String(state.board);
  byId("choice").hidden = scenes.length === 1 && !more;
  byId("more").textContent = more ? words.more(scenes.length) : "";
  byId("source").textContent = nameOf(scene.origin, words);

  byId("scan").style.setProperty("--size", String(scene.size));
  byId("scan").classList.toggle("large", scene.size > 9);
  byId("lede").textContent = words.lede(maskCount(scene));
  byId("ideas").replaceChildren(
    ...words
      .ideas(listing)
      .map(({ title, text }) =>
        element("div", {}, element("h3", {}, title), element("p", {}, ...prose(text))),
      ),
  );
  entitle(words.labels.title);
  translate(byId("scan"), words.labels);
}

/**
 * @param {Origin} origin
 * @param {Words} words
 */
function nameOf(origin, { origins }) {
  if (typeof origin === "string") return origins[origin];
  return "file" in origin ? origin.file : origins.piped(origin.piped);
}
