// Pasted text must come out as the command reads it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { EXAMPLE, records } from "../browser.js";
import { press } from "../harness.js";
import {
  PUZZLE,
  fileText,
  fillIn,
  gridText,
  marked,
  openSite,
  paste,
  reading,
  report,
} from "./site.js";

const rows = PUZZLE.match(/.{9}/g);

const FORMS = {
  "a line with zeros": PUZZLE.replaceAll(".", "0"),
  "a drawn grid": rows
    .map(
      (row) =>
        `| ${row
          .match(/.../g)
          .map((part) => [...part].join(" "))
          .join(" | ")} |`,
    )
    .join("\r\n"),
  "LeetCode's example": `board = \n${JSON.stringify(rows.map((row) => [...row]))}`,
  "cells from a spreadsheet": rows.map((row) => [...row].join("\t").replaceAll(".", "")).join("\n"),
  "CSV with a header": `id,puzzle\n7,${PUZZLE}\n`,
  "a JSON record": JSON.stringify({ level: 3, grid: rows }, null, 2),
  "a saved game": `#AAn author\n${rows.join("\n")}\n`,
  "full-width figures": `\ufeff${PUZZLE.replace(/\d/g, (digit) => String.fromCharCode(0xff10 + Number(digit)))}`,
};

test("a board is read in each of its forms", async (t) => {
  const page = await openSite(t);
  for (const [name, text] of Object.entries(FORMS)) {
    await press(page, "New board");
    await paste(page, text);
    assert.equal(await gridText(page), PUZZLE, `${name}: ${await page.textContent("#bad-text")}`);
  }
});

test("Ctrl+V in the grid pastes, and the button reads what was typed", async (t) => {
  const page = await openSite(t, { permissions: ["clipboard-write"] });
  await page.evaluate((text) => navigator.clipboard.writeText(text), PUZZLE);
  await fillIn(page, { r5c5: "Control+v" });
  await reading(page);
  assert.equal(await gridText(page), PUZZLE);
  await page.getByRole("textbox", { name: "Paste a board" }).fill(EXAMPLE);
  await press(page, "Read the text");
  await reading(page);
  assert.equal(await gridText(page), EXAMPLE);
});

test("bad text gets the reader's message, and the grid keeps what it had", async (t) => {
  const page = await openSite(t, { hash: `#cells=${PUZZLE}` });
  for (const text of [
    PUZZLE.slice(1),
    `${EXAMPLE}\nZ${EXAMPLE.slice(1)}`,
    "<img src=x>".padEnd(81, "1"),
  ]) {
    const { line, message } = records(["check", "-"], { input: text, mayFail: true }).find(
      (record) => record.status === "malformed",
    );
    await paste(page, text);
    assert.equal(
      await page.textContent("#bad-text"),
      `The board is unchanged: line ${line}: ${message}`,
    );
    assert.equal(await gridText(page), PUZZLE);
  }
  for (const [text, cause] of [
    ["hello", /no board found/],
    ["1".repeat(2 ** 20 + 1), /longer than 1 MiB/],
    ['{"grid": [[1,', /truncated/],
  ]) {
    await paste(page, text);
    assert.match(await page.textContent("#bad-text"), cause);
    assert.equal(await gridText(page), PUZZLE);
  }
  await fillIn(page, { r1c3: "4" });
  assert.equal(await page.textContent("#bad-text"), "");
});

test("of several boards none is dropped without a word", async (t) => {
  const page = await openSite(t);
  await paste(page, `easy,hard\n${PUZZLE},${EXAMPLE}\n`);
  assert.equal(await gridText(page), PUZZLE);
  await page.getByLabel("The text has 2 boards").selectOption("2. line 2 (hard)");
  assert.equal(await gridText(page), EXAMPLE);

  await press(page, "Undo");
  assert.equal(await page.inputValue("#pasted"), "0");
  await press(page, "New board");
  assert.equal(await page.inputValue("#pasted"), "");

  await paste(page, `${PUZZLE}\n`.repeat(12_000));
  assert.equal(await page.getByLabel("more than 50 boards").inputValue(), "0");
  assert.equal(await gridText(page), PUZZLE);
  await paste(page, EXAMPLE);
  assert.equal(await page.isVisible("#among"), false);
});

test("a variant link is judged by its rules, as the command judges it", async (t) => {
  const page = await openSite(t);
  const files = ["links.txt", "published.txt"].map((name) => fileText(`examples/variants/${name}`));
  const links = files.join("").match(/^http\S+/gm);
  const counts = {
    unique: "one solution",
    ambiguous: "several solutions",
    unsolvable: "no solution",
  };
  assert.ok(links.length > 1);
  for (const link of links) {
    await paste(page, link);
    await page.reload();
    const [[checked], [solved]] = [records(["check", link]), records(["solve", link])];
    const { badge, solutions } = await report(page);
    assert.equal(badge === "Invalid", checked.status === "invalid");
    assert.equal(solutions.split(".")[0], `The puzzle has ${counts[solved.status]}`);
  }
});

test("a setter's own solution is kept out of sight", async (t) => {
  const page = await openSite(t);
  const cells = [..."1234341223414123"].map((digit, at) => ({ value: +digit, given: at === 0 }));
  const puzzle = { size: 4, cells, constraints: [{ type: 0 }], comment: "Mind the gap." };
  await paste(page, JSON.stringify({ formatVersion: "1.5.0", puzzle }));
  assert.equal(await gridText(page), "1".padEnd(16, "."));
  assert.equal(await page.textContent("#prose p"), "Mind the gap.");
});

test("the rules that only ISS has are drawn, and last through a reload", async (t) => {
  const page = await openSite(t);
  await paste(page, ".Shape~4x4\n.Pair~Oj~~R1C1~R1C2\n.Sum~4~R2C2~R2C3\n.Modular~2~R4C1~R4C2");
  await page.reload();
  for (const drawn of ["allowedpairs] .thick", "modularline] .thick", "littlekillersum] .dotted"]) {
    assert.ok(await page.locator(`#frame [data-rule=${drawn}`).count(), drawn);
  }
  await fillIn(page, { r1c1: "2", r1c2: "1" });
  assert.match((await report(page)).faults, /only pairs of its table/);
});

test("a broken clue is marked and named, and the scan, which would miss it, is not offered", async (t) => {
  const page = await openSite(t);
  await paste(page, fileText("examples/variants/killer.json"));
  await fillIn(page, { r1c2: "2", r1c3: "5" });
  assert.deepEqual(await marked(page, "[data-state=conflict]"), ["r1c2", "r1c3"]);
  assert.equal((await report(page)).faults, "The cage at r1c2 sums to 7, not 4");
  assert.equal(await page.isVisible("#watch"), false);
  await page.goto(`${page.url()}&step=99`);
  assert.equal(await page.isVisible("#scan"), false);
});

test("a rule that is not checked is owned up to, also in a shared link", async (t) => {
  const page = await openSite(t);
  const grid = ["1234", "3412", "2143", "4321"].map((row) =>
    [...row].map((value) => ({ value: Number(value), given: true })),
  );
  await paste(page, JSON.stringify({ size: 4, grid, ruleset: "No <b>2</b> in a corner." }));
  await page.reload();
  assert.equal((await report(page)).badge, "Undecided");
  assert.equal(await page.textContent("#prose p"), "No <b>2</b> in a corner.");

  await paste(page, JSON.stringify({ size: 4, grid, fog: ["R1C1"] }));
  assert.match(await page.textContent("#bad-text"), /fog/);
});

test("every kind of clue is named in both languages, and drawn", async (t) => {
  // Two boards: the first has a clue of each kind, and its rules follow its 36 cells.
  const saved = readFileSync(
    new URL("../../../crates/gridlint/tests/variants/saved/boards.postcard", import.meta.url),
  );
  const rules = saved.subarray(2 + 36, saved.indexOf("1..............2") - 1).toString("base64url");
  const page = await openSite(t, { hash: `#cells=${".".repeat(36)}&rules=${rules}` });
  const names = () => page.locator("#legend b").allTextContents();
  assert.equal(new Set(await names()).size, 39);
  for (const name of await names()) assert.match(name, /^[A-Z]/);
  const undrawn = await page.$$eval("#overlay g:empty", (all) =>
    all.map((clue) => clue.dataset.rule),
  );
  assert.deepEqual(undrawn, [
    "antiknight",
    "antiking",
    "disjointgroups",
    "nonconsecutive",
    "negative",
    "negative",
  ]);
  await press(page, "简体中文");
  for (const name of await names()) assert.match(name, /\p{Script=Han}/u);
});

test("a paste into the field adds to what is there", async (t) => {
  const page = await openSite(t, { permissions: ["clipboard-write"] });
  await page.evaluate((text) => navigator.clipboard.writeText(text), rows.slice(5).join("\n"));
  await page.fill("#text", `${rows.slice(0, 5).join("\n")}\n`);
  await page.press("#text", "Control+v");
  await reading(page);
  await press(page, "Read the text");
  await reading(page);
  assert.equal(await page.textContent("#bad-text"), "");
  assert.equal(await gridText(page), PUZZLE);
});

test("the site's own link, and a board that an app saved, keep their rules", async (t) => {
  const page = await openSite(t);
  const rules = { tiling: { boxes: { rows: 2, columns: 2 } }, constraints: ["anti_knight"] };
  await paste(page, JSON.stringify({ cells: "..1.1...........", rules }));
  const [link, before] = [await page.evaluate(() => location.href), await report(page)];
  assert.equal(before.badge, "Invalid");
  await press(page, "Example");
  await paste(page, link);
  assert.deepEqual(await report(page), before);

  await press(page, "Example");
  await paste(page, `Is this right (${link})?`);
  assert.deepEqual(await report(page), before);

  await press(page, "Example");
  await paste(page, `Try ${link} or ${link} now`);
  assert.match(await page.textContent("#bad-text"), /link to gridlint's site/);
  await paste(page, `${link}&fog=1`);
  assert.match(await page.textContent("#bad-text"), /unknown field "fog"/);
  assert.equal(await gridText(page), PUZZLE);
});

test("a plain board pasted over a variant says that its rules are gone, and can have them back", async (t) => {
  const page = await openSite(t);
  await paste(page, fileText("examples/variants/killer.json"));
  await paste(page, fileText("examples/variants/attempts.txt"));
  await page.selectOption("#pasted", "1");
  assert.match(await page.innerText("#replaced"), /no longer apply/);
  await press(page, "Judge it by them");
  assert.match((await report(page)).faults, /The cage at r1c2 sums to 5, not 4/);
  assert.equal(await page.isVisible("#replaced"), false);
});
