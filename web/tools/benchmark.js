// Times the package's `isValid` beside the plain JavaScript scan, and prints a table.
// `node tools/benchmark.js PATH` takes the path of the gridlint command, which makes the boards.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { runInThisContext } from "node:vm";
import { Worker, isMainThread, parentPort, workerData } from "node:worker_threads";

const [BOARDS, ROUNDS] = [20_000, 31];

/** @type {(line: string) => string[][]} */
const charactersOf = (line) =>
  Array.from({ length: 9 }, (_, row) => [...line.slice(9 * row, 9 * row + 9)]);

/** @type {Record<string, (line: string) => unknown>} */
const FORMS = {
  "rows of characters": charactersOf,
  "rows of numbers": (line) =>
    charactersOf(line.replaceAll(".", "0")).map((row) => row.map(Number)),
  "a string": (line) => JSON.parse(JSON.stringify(line)),
  "a `Uint8Array`": (line) => Uint8Array.from(line.replaceAll(".", "0"), Number),
};

/**
 * The median nanoseconds a board of the plain scan and of `isValid`, taken in turns.
 * @param {{ lines: string[], form: string }} job
 */
async function measure({ lines, form }) {
  const { isValid } = await import(new URL("../dist/package/index.js", import.meta.url).href);
  const source = new URL(
    "../../crates/gridlint-lab/languages/javascript/bitmask.js",
    import.meta.url,
  );
  const scan = runInThisContext(`${readFileSync(source, "utf8")}; isValidSudoku`);
  const [rows, boards] = [lines.map(charactersOf), lines.map(FORMS[form])];
  const runs = [
    () => rows.reduce((valid, board) => valid + scan(board), 0),
    () => boards.reduce((valid, board) => valid + isValid(board), 0),
  ];
  if (runs[0]() !== runs[1]()) throw new Error("the two disagree");
  const rounds = Array.from({ length: ROUNDS }, () =>
    runs.map((run) => {
      const start = performance.now();
      run();
      return ((performance.now() - start) * 1e6) / lines.length;
    }),
  );
  return runs.map(
    (_, at) => rounds.map((round) => round[at]).sort((a, b) => a - b)[(ROUNDS - 1) / 2],
  );
}

if (isMainThread) {
  console.log(`Node.js ${process.version}, ${cpus()[0].model}\n`);
  console.log(
    "| Boards | `isValid` gets | Plain scan | `isValid` | Speed-up |\n| --- | --- | ---: | ---: | ---: |",
  );
  for (const kind of ["mixed", "complete"]) {
    const args = ["generate", "--kind", kind, "--count", String(BOARDS)];
    const lines = execFileSync(process.argv[2] ?? "gridlint", args, {
      encoding: "utf8",
      maxBuffer: Infinity,
    })
      .trim()
      .split("\n");
    for (const form of Object.keys(FORMS)) {
      // An app has one form, so each gets a compiler that has seen no other.
      const worker = new Worker(new URL(import.meta.url), { workerData: { lines, form } });
      const [scan, own] = await new Promise((done, fail) =>
        worker.on("message", done).on("error", fail),
      );
      console.log(
        `| ${kind} | ${form} | ${scan.toFixed(0)} ns | ${own.toFixed(0)} ns | ${(scan / own).toFixed(1)}× |`,
      );
    }
  }
} else {
  parentPort?.postMessage(await measure(workerData));
}
