// Puzzles that the tests of the site share.

import { readFileSync } from "node:fs";

export const PUZZLE =
  "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

export const SOLUTION =
  "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/** A file of the repository. */
export const fileText = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/** An empty board in the format of f-puzzles, with these keys. */
export const variant = (size, keys) =>
  JSON.stringify({ size, grid: Array(size).fill(Array(size).fill({})), ...keys });
