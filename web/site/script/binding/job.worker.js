// Runs one task at a time, away from the page.

import {
  explain,
  initSync,
  mistakes,
  rate,
  read,
  search,
  solutions,
} from "../../../build/site/binding.js";

const TASKS = { explain, mistakes, rate, read, search, solutions };

/** @typedef {{ module: WebAssembly.Module, task: keyof typeof TASKS, input: string }} Order */

addEventListener(
  "message",
  (/** @type {MessageEvent<Order>} */ { data: { module, task, input } }) => {
    initSync({ module });
    postMessage(TASKS[task](input));
  },
);

/** The build puts the text of this script in its place. */
export default "";
