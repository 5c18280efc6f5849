// Light or dark: the system's, unless the reader has chosen the other. The browser keeps that choice.

import { byId, setAttributes } from "./dom.js";
import { store, stored } from "./storage.js";

const THEME_KEY = "gridlint-theme";

export function setUpTheme() {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const system = () => (systemIsDark.matches ? "dark" : "light");
  let choice = stored("localStorage", THEME_KEY);
  const isDark = () => (choice ?? system()) === "dark";
  const paint = () => {
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
    setAttributes(byId("theme"), { "aria-pressed": isDark() });
  };
  byId("theme").addEventListener("click", () => {
    const wanted = isDark() ? "light" : "dark";
    choice = wanted === system() ? null : wanted;
    store("localStorage", THEME_KEY, choice);
    paint();
  });
  systemIsDark.addEventListener("change", paint);
  paint();
}
