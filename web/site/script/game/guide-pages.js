// A reason is read a step at a time. A hint gives each step in three parts, so that it gives no more than is needed.

/** @import { GuideStep } from "../binding/types.js" */
/** @import { Guide } from "../state.js" */

/** @typedef {{ part: "where" | "technique" | "step", step: GuideStep, number: number }} Page */

/**
 * @param {Guide | null} guide
 * @returns {Page[]}
 */
export function pagesOf(guide) {
  if (!Array.isArray(guide?.steps)) return [];
  /** @type {Page["part"][]} */
  const parts = guide.cell ? ["step"] : ["where", "technique", "step"];
  return guide.steps.flatMap((step, at) => parts.map((part) => ({ part, step, number: at + 1 })));
}

/** @type {(guide: Guide | null) => Page | undefined} */
export const pageOf = (guide) => pagesOf(guide)[guide?.page ?? 0];
