// Light or dark: the system's, unless the reader has chosen the other. The browser keeps that choice.

import { byId, setAttributes } from "./dom.js";

const THEME_KEY = "gridlint-theme";

export function setUpTheme() {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const system = () => (systemIsDark.matches ? "dark" : "light");
  let choice = withStorage((storage) => storage.getItem(THEME_KEY));
  const isDark = () => (choice ?? system()) === "dark";
  const paint = () => {
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
    setAttributes(byId("theme"), { "aria-pressed": isDark() });
  };
  byId("theme").addEventListener("click", () => {
    const wanted = isDark() ? "light" : "dark";
    choice = wanted === system() ? null : wanted;
    withStorage((storage) =>
      choice ? storage.setItem(THEME_KEY, choice) : storage.removeItem(THEME_KEY),
    );
    paint();
  });
  systemIsDark.addEventListener("change", paint);
  paint();
}

/**
 * A sandboxed frame has no storage. There a choice lasts as long as the page.
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    if (error instanceof DOMException) return null;
    throw error;
  }
}
