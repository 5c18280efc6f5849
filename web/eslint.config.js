// Run from the root of the repository, so that it covers the trace page and the judge's scripts too.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["web/{build,dist,target}/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["crates/gridlint-lab/page/**", "web/{package,full,site}/**"],
    rules: {
      "no-console": "error",
      "no-eval": "error",
      // Verdicts come from Rust. With no bit operators a script cannot grow a scan of its own.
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
    // The package gets no globals, since it runs both here and in Node.
    files: ["crates/gridlint-lab/page/**", "web/site/**"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["web/full/**"], languageOptions: { globals: { TextEncoder: "readonly" } } },
  {
    files: ["crates/gridlint-lab/languages/**/*.cjs"],
    languageOptions: { globals: globals.node },
  },
  {
    // As LeetCode's editor has it: a `var` that the file itself never calls.
    files: ["crates/gridlint-lab/languages/*/bitmask.js"],
    rules: { "no-var": "off", "no-unused-vars": ["error", { vars: "local" }] },
    languageOptions: { sourceType: "script" },
  },
  {
    files: ["web/{tests,tools}/**"],
    // Functions given to `page.evaluate` run in the browser.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
