// Refuses a wrong option. One that was passed over, such as `diagonals`, would give a wrong "valid".

/** @import { Options } from "./index.js" */

/** @type {(value: unknown, least: number, most: number) => boolean} */
const isWhole = (value, least, most) =>
  typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;

/** @type {Record<string, [expected: string, accepts: (value: unknown) => boolean]>} */
const OPTIONS = {
  box: [
    "[rows, columns], each from 1 to 25",
    (value) =>
      Array.isArray(value) &&
      value.length === 2 &&
      [...value].every((side) => isWhole(side, 1, 25)),
  ],
  regions: ["a string with a label for each cell", (value) => typeof value === "string"],
  diagonal: ["true or false", (value) => typeof value === "boolean"],
  symbols: ['a string, such as "0-F"', (value) => typeof value === "string"],
  offset: ["a whole number of at most nine figures", (value) => isWhole(value, 1 - 1e9, 1e9 - 1)],
  workLimit: [
    "a whole number above 0, or Infinity",
    (value) => value === Infinity || isWhole(value, 1, Infinity),
  ],
};

/**
 * @param {(Options & { workLimit?: number }) | undefined} options
 * @param {string[]} more The names that only this function takes.
 */
export function checkOptions(options = {}, more = []) {
  if (Object.prototype.toString.call(options) !== "[object Object]") {
    throw new TypeError(
      "the last argument must be an object of options, such as { diagonal: true }",
    );
  }
  const names = ["box", "regions", "diagonal", "symbols", "offset", ...more];
  for (const [name, value] of Object.entries(options)) {
    if (!names.includes(name)) {
      throw new TypeError(
        `there is no option ${JSON.stringify(name)}; there are ${names.join(", ")}`,
      );
    }
    // Those of `gridlint/full` are checked in Rust.
    const [expected, accepts] = OPTIONS[name] ?? ["", () => true];
    if (value !== undefined && !accepts(value))
      throw new TypeError(`the option ${name} must be ${expected}`);
  }
  return options;
}
