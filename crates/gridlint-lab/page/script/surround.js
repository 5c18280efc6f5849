// The choices of board, language and theme, and the text that changes only with them.

import { byId, control, element, prose, setAttributes } from "./dom.js";
import { maskCount, recording } from "./recording.js";
import { LANGUAGES, change, state } from "./state.js";

/** @import { Words } from "./english.js" */
/** @import { Scene } from "./recording.js" */

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

const otherLanguage = () => (state.lang === "en" ? "zh" : "en");

export function setUpSettings() {
  byId("choice").hidden = recording.scenes.length === 1 && !recording.more;
  byId("chooser").append(...recording.scenes.map((_, at) => element("option", { value: at + 1 })));
  byId("chooser").addEventListener("change", () =>
    change({ board: Number(control("chooser").value), step: 1, playing: false }),
  );
  byId("language").addEventListener("click", () => change({ lang: otherLanguage() }));

  let dark = systemIsDark.matches;
  /** @param {boolean} wanted */
  const setDark = (wanted) => {
    dark = wanted;
    document.documentElement.style.colorScheme = dark ? "dark" : "light";
    setAttributes(byId("theme"), { "aria-pressed": dark });
  };
  setDark(dark);
  byId("theme").addEventListener("click", () => setDark(!dark));
  systemIsDark.addEventListener("change", ({ matches }) => setDark(matches));
}

/**
 * @param {Scene} scene
 * @param {Words} words
 */
export function drawSettings(scene, words) {
  const other = LANGUAGES[otherLanguage()];
  setAttributes(byId("language"), { lang: other.tag });
  byId("language").textContent = other.name;

  recording.scenes.forEach(({ label, valid }, at) => {
    const verdict = words.labels[valid ? "valid" : "invalid"];
    byId("chooser").children[at].textContent = `${at + 1}. ${label} · ${verdict}`;
  });
  control("chooser").value = String(state.board);
  byId("more").textContent = recording.more ? words.more(recording.scenes.length) : "";

  byId("page").style.setProperty("--size", String(scene.size));
  byId("page").classList.toggle("large", scene.size > 9);
  byId("lede").textContent = words.lede(maskCount(scene));
  translate(words);
}

/** @param {Words} words */
function translate({ tag, labels, ideas }) {
  document.documentElement.lang = tag;
  document.title = labels.title;
  for (const [key, text] of Object.entries(labels)) {
    for (const target of document.querySelectorAll(`[data-text="${key}"]`)) {
      target.replaceChildren(...prose(text));
    }
    for (const target of document.querySelectorAll(`[data-label="${key}"]`)) {
      setAttributes(target, { "aria-label": text, title: target.matches("section") ? null : text });
    }
  }
  byId("ideas").replaceChildren(
    ...ideas.map(({ title, text }) =>
      element("div", {}, element("h3", {}, title), element("p", {}, ...prose(text))),
    ),
  );
}
