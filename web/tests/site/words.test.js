// The tables of words, beside the source that looks them up.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { fileText } from "../boards.js";

const WORDS = "web/site/script/words";

function filesUnder(folder, ending) {
  const paths = readdirSync(new URL(`../../../${folder}`, import.meta.url), { recursive: true });
  return paths.filter((path) => path.endsWith(ending)).map((path) => `${folder}/${path}`);
}

/** The template of each `phrase!` in Rust, and of each `phrase` in a script. */
function templatesIn(path) {
  const [source] = fileText(path).split("#[cfg(test)]\nmod tests {");
  const calls = source.matchAll(/\bphrase!?\(\s*("(?:[^"\\]|\\[^])*")/g);
  return [...calls].map(([, literal]) => JSON.parse(literal.replace(/\\\n\s*/g, "")));
}

const TEMPLATES = [
  ...["gridlint", "gridlint-text", "gridlint-read", "gridlint-run"].flatMap((name) =>
    filesUnder(`crates/${name}/src`, ".rs"),
  ),
  ...filesUnder("web/site/binding/src", ".rs"),
  ...filesUnder("web/site/script", ".js"),
].flatMap(templatesIn);

const CHINESE = filesUnder(`${WORDS}/chinese`, ".json")
  .filter((path) => !path.endsWith("techniques.json"))
  .flatMap((path) => Object.entries(JSON.parse(fileText(path))));

const gapsOf = (template) => [...new Set(template.match(/\{\w+\}/g))].sort();

test("each template that has words is translated once, and nothing else is", () => {
  const hasWords = (template) => /[a-z]/i.test(template.replace(/\{\w+\}/g, ""));
  const translated = CHINESE.map(([english]) => english);
  assert.deepEqual(
    {
      missing: TEMPLATES.filter((one) => hasWords(one) && !translated.includes(one)),
      unused: translated.filter((one) => !TEMPLATES.includes(one)),
      doubled: translated.filter((one, at) => translated.indexOf(one) !== at),
    },
    { missing: [], unused: [], doubled: [] },
  );
});

test("a translation has the gaps of its template", () => {
  for (const [english, chinese] of CHINESE) assert.deepEqual(gapsOf(chinese), gapsOf(english));
});

test("each technique has a name and a meaning in both languages", () => {
  const source = fileText("crates/gridlint/src/logic/technique.rs");
  const names = [...source.matchAll(/=> \("([^"]+)"/g)].map(([, name]) => name);
  for (const language of ["english", "chinese"]) {
    const table = JSON.parse(fileText(`${WORDS}/${language}/techniques.json`));
    assert.deepEqual(Object.keys(table).sort(), [...names, "search"].sort());
    assert.ok(Object.values(table).every(([name, meaning]) => name && meaning));
  }
});
