// Runs one search at a time, away from the page.

import { initSync, mistakes, search } from "../../build/site/binding.js";

/** @typedef {{ module: WebAssembly.Module, task: "search" | "mistakes", sheet: string }} Order */

addEventListener(
  "message",
  (/** @type {MessageEvent<Order>} */ { data: { module, task, sheet } }) => {
    initSync({ module });
    postMessage({ search, mistakes }[task](sheet));
  },
);

/** The build puts the text of this script in its place. */
export default "";
