// The reader's language: the one chosen in this tab, or else the link's, the one last chosen, or the browser's.

import { fieldOf, followAddress, setFields } from "./address.js";
import { chinese } from "./chinese.js";
import { byId, prose, setAttributes } from "./dom.js";
import { english } from "./english.js";
import { store, stored } from "./storage.js";

export const LANGUAGES = { en: english, zh: chinese };

const LANGUAGE_KEY = "gridlint-language";
const BROWSER_LANGUAGE = navigator.language.startsWith("zh") ? "zh" : "en";

/** @type {keyof typeof LANGUAGES} */
export let language = BROWSER_LANGUAGE;

/** @type {(() => void)[]} */
const languageListeners = [];

const otherLanguage = () => (language === "en" ? "zh" : "en");

/** @param {() => void} listener */
export function onLanguage(listener) {
  languageListeners.push(listener);
}

export function setUpLanguage() {
  byId("language").addEventListener("click", () => {
    speak(otherLanguage());
    store("sessionStorage", LANGUAGE_KEY, language);
    store("localStorage", LANGUAGE_KEY, language);
    setFields({ lang: language === BROWSER_LANGUAGE ? null : language });
    languageListeners.forEach((listener) => listener());
  });
  followAddress(() => {
    const wishes = [
      stored("sessionStorage", LANGUAGE_KEY),
      fieldOf("lang"),
      stored("localStorage", LANGUAGE_KEY),
    ];
    speak(wishes.find((wish) => wish === "en" || wish === "zh") ?? BROWSER_LANGUAGE);
  });
}

/** @param {keyof typeof LANGUAGES} wanted */
function speak(wanted) {
  language = wanted;
  const [{ tag, labels }, other] = [LANGUAGES[language], LANGUAGES[otherLanguage()]];
  document.documentElement.lang = tag;
  setAttributes(byId("language"), { lang: other.tag });
  byId("language").textContent = other.name;
  setAttributes(byId("theme"), { "aria-label": labels.darkTheme, title: labels.darkTheme });
}

/**
 * Fills in the elements under `root` that have a `data-text` or a `data-label`.
 * @param {Element} root
 * @param {Record<string, string>} labels
 */
export function translate(root, labels) {
  for (const [key, text] of Object.entries(labels)) {
    for (const target of root.querySelectorAll(`[data-text="${key}"]`)) {
      target.replaceChildren(...prose(text));
    }
    for (const target of root.querySelectorAll(`[data-label="${key}"]`)) {
      setAttributes(target, {
        "aria-label": text,
        title: target.matches("button, input, select") ? text : null,
      });
    }
  }
}

/** @param {string} title */
export function entitle(title) {
  document.title = title;
  byId("title").textContent = title;
}
