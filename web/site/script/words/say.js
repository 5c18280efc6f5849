// Puts a phrase of the binding into words. `crates/gridlint/src/phrase.rs` says what one is.

/** @import { Phrase } from "../binding/types.js" */

/**
 * @typedef {object} Grammar
 * @property {Record<string, string | undefined>} templates By their English. One that is missing stays so.
 * @property {Record<"and" | "or" | "comma", string>} joints What comes before the last item of a list.
 */

/** @type {(phrase: Phrase, grammar: Grammar) => string} */
export function say(phrase, grammar) {
  if (typeof phrase === "string") return phrase;
  if ("list" in phrase) {
    const items = phrase.items.map((item) => say(item, grammar));
    const others = items.slice(0, -1).join(grammar.joints.comma);
    return items.length > 1 ? others + grammar.joints[phrase.list] + items.at(-1) : items.join("");
  }
  const template = grammar.templates[phrase.template] ?? phrase.template;
  return template.replace(/\{(\w+)\}/g, (_, name) => say(phrase.values[name], grammar));
}
