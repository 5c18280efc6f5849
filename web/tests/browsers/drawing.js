// A variant is drawn so that it can be solved.

import assert from "node:assert/strict";

import { variant } from "../boards.js";

const RED = "rgb(255, 0, 0)";

/** The colour that each element is filled or stroked with. */
const paintOf = (tab, selector, property) =>
  tab.run(
    (selector, property) =>
      [...document.querySelectorAll(selector)].map((found) => getComputedStyle(found)[property]),
    selector,
    property,
  );

/** The cell that the middle of each element lies in, counted from 1. It is 0 just outside the board. */
async function cellsAt(tab, selector) {
  const [first] = await tab.boxes("#grid [data-cell=r1c1]");
  const index = (from, to, start) => Math.floor(((from + to) / 2 - start) / first.width) + 1;
  return (await tab.boxes(selector)).map(
    ({ left, top, right, bottom }) =>
      `r${index(top, bottom, first.top)}c${index(left, right, first.left)}`,
  );
}

const tagsOf = async (tab, rule) =>
  String(await tab.all(`#frame [data-rule=${rule}] > *`, "tagName"));

/** The same red line, disc and letter, in each format. */
const DRAWN = {
  "f-puzzles": variant(4, {
    title: "Title",
    author: "Setter",
    line: [{ lines: [["R1C1", "R1C3"]], outlineC: "#FF0000", width: 0.4 }],
    circle: [{ cells: ["R2C3"], baseC: "#F00", width: 0.3, height: 0.3 }],
    text: [{ cells: ["R0C4"], value: "<i>", size: 0.5 }],
  }),
  SudokuMaker: JSON.stringify({
    name: "Title",
    author: "Setter",
    size: 4,
    cells: Array(16).fill({}),
    constraints: [
      {
        type: 2000,
        lines: [
          [
            { x: 0.5, y: 0.5 },
            { x: 2.5, y: 0.5 },
          ],
        ],
        style: { color: "#ff0000ff" },
      },
      {
        type: 2002,
        params: [
          { type: "ellipse", rx: 0.15, ry: 0.15, fill: "#ff0000" },
          { type: "text", text: "<i>", size: 0.4 },
        ],
        symbols: [
          [2.5, 1.5],
          [3.5, -0.5, 1],
        ],
      },
    ],
  }),
  SudokuPad: JSON.stringify({
    metadata: { title: "Title", author: "Setter" },
    cells: Array(4).fill(Array(4).fill({})),
    lines: [
      {
        wayPoints: [
          [0.5, 0.5],
          [0.5, 2.5],
        ],
        color: "#f00",
        thickness: 12,
      },
    ],
    overlays: [
      { center: [1.5, 2.5], width: 0.3, height: 0.3, rounded: true, backgroundColor: "#FF0000" },
      { center: [-0.5, 3.5], text: "<i>" },
    ],
  }),
};

export default {
  async "the title and the setter's figures show in every format, and last through a reload"(tab) {
    for (const [format, text] of Object.entries(DRAWN)) {
      await tab.open();
      await tab.paste(text);
      await tab.reload();
      assert.equal(await tab.text("#puzzle-title, #author"), "Title\nby Setter", format);
      assert.deepEqual(await paintOf(tab, ".figure polyline", "stroke"), [RED], format);
      assert.deepEqual(await paintOf(tab, ".figure rect", "fill"), [RED], format);
      assert.equal(await tab.text(".figure text"), "<i>");
      assert.deepEqual(await cellsAt(tab, ".figure > *"), ["r1c2", "r2c3", "r0c4"], format);
      const [[frame], [label]] = [await tab.boxes("#frame"), await tab.boxes(".figure text")];
      assert.ok(label.top >= frame.top, format);
    }
  },

  async "the whole of a long rule text shows, as text"(tab) {
    const ruleset = `${"Digits on a <b>line</b> rise. ".repeat(150)}\nThe end.`;
    await tab.open();
    await tab.paste(variant(4, { ruleset }));
    await tab.reload();
    assert.equal(await tab.text("#prose"), ruleset);
  },

  async "cells and checked lines have the setter's colours, and a colour can only be a colour"(
    tab,
  ) {
    const lines = [["R2C1", "R2C2"]];
    const grid = Array(4)
      .fill(Array(4).fill({}))
      .with(3, [{ c: "#FF0000" }, { c: "url(/empty)" }, {}, {}]);
    const line = [{ lines, outlineC: "#FF0000", fromConstraint: "Renban" }];
    await tab.open();
    await tab.paste(variant(4, { grid, renban: [{ lines }], line }));
    assert.deepEqual(await paintOf(tab, "#frame .figure rect", "fill"), [
      RED,
      "rgb(128, 128, 128)",
    ]);
    assert.deepEqual(await paintOf(tab, "#frame polyline", "stroke"), [RED]);
  },

  async "clues that could be mistaken for each other have shapes of their own"(tab) {
    const outside = (cell) => [{ cell, value: "3" }];
    await tab.open();
    await tab.paste(
      variant(6, {
        sandwichsum: outside("R0C1"),
        xsum: outside("R0C1"),
        skyscraper: outside("R0C3"),
        betweenline: [{ lines: [["R2C1", "R2C2", "R2C3"]] }],
        doublearrow: [{ lines: [["R3C1", "R3C2", "R3C3"]] }],
      }),
    );
    const rules = ["sandwichsum", "xsum", "skyscraper", "betweenline", "doublearrow"];
    const shapes = [];
    for (const rule of rules) shapes.push(await tagsOf(tab, rule));
    assert.equal(new Set(shapes).size, rules.length);
    assert.deepEqual(await cellsAt(tab, "#frame text"), ["r0c1", "r0c3", "r-1c1"]);
  },

  async "a dot keeps its number over a line, and a pill its shape"(tab) {
    await tab.open("", [390, 664]);
    await tab.paste(
      variant(9, {
        difference: [{ cells: ["R1C1", "R1C2"], value: "3" }],
        renban: [{ lines: [["R1C1", "R1C2", "R1C3", "R1C4"]] }],
        arrow: [{ cells: ["R3C1", "R3C2"], lines: [["R3C2", "R4C3", "R5C3"]] }],
      }),
    );
    assert.equal(await tab.text("#overlay [data-rule=difference] text"), "3");
    assert.equal(await tab.count("#underlay [data-rule=renban]"), 1);
    const [number] = await tab.boxes("#overlay [data-rule=difference] text");
    assert.ok(number.height >= 11, `${number.height}`);
    const [pill] = await tab.boxes("#overlay [data-rule=arrow] rect[rx]");
    assert.ok(pill.width > 2 * pill.height);
    assert.equal(await tagsOf(tab, "arrow"), "rect,polyline,polyline");
  },

  async "two little killers never share a place"(tab) {
    await tab.open();
    const littlekillersum = [
      { cell: "R3C7", direction: "UL", value: "5" },
      { cell: "R4C0", direction: "UR", value: "9" },
    ];
    await tab.paste(variant(6, { littlekillersum }));
    assert.equal(new Set(await cellsAt(tab, "#frame text")).size, 2);
  },

  async "the legend says what each clue means"(tab) {
    const whispers = [4, 5].map((value, at) => ({
      lines: [[`R${at + 1}C1`, `R${at + 1}C2`]],
      value,
    }));
    await tab.open();
    await tab.paste(variant(9, { whispers, sandwichsum: [{ cell: "R0C1", value: "5" }] }));
    assert.deepEqual(await tab.all("#legend span"), [
      "Whispers line: Neighbours on the line differ by at least 4.",
      "Whispers line: Neighbours on the line differ by at least 5.",
      "Sandwich sum: A plain number outside is the sum of the digits between the 1 and the 9.",
    ]);
    assert.equal(await tab.count("#legend svg g > *"), 3);
  },
};
