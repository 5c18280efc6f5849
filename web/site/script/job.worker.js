// Runs one task at a time, away from the page.

import { initSync, mistakes, read, search } from "../../build/site/binding.js";

/** @typedef {{ module: WebAssembly.Module, task: "search" | "mistakes" | "read", input: string }} Order */

addEventListener(
  "message",
  (/** @type {MessageEvent<Order>} */ { data: { module, task, input } }) => {
    initSync({ module });
    postMessage({ search, mistakes, read }[task](input));
  },
);

/** The build puts the text of this script in its place. */
export default "";
