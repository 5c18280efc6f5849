// Run from the root of the repository, so that it covers the page as well as these tests.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["crates/gridlint-lab/page/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-console": "error",
      "no-eval": "error",
      // The page draws what the scan recorded. With no bit operators it cannot grow a scan of its own.
      "no-bitwise": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Input must stay text: build nodes with element().",
        })),
      ],
    },
  },
  {
    files: ["browser-tests/**"],
    // Functions given to `page.evaluate` run in the browser.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
