// What all the buttons have in common.

import { byId, setAttributes } from "../page.js";

/** @param {Record<string, () => void>} actions What each button does, by its id. */
export function onPress(actions) {
  for (const [id, action] of Object.entries(actions)) {
    byId(id).addEventListener("click", () => {
      if (byId(id).getAttribute("aria-disabled") !== "true") action();
    });
  }
}

/**
 * A `disabled` button would drop the focus.
 * @param {Record<string, boolean>} idle Whether each button has nothing to do, by its id.
 */
export function setIdle(idle) {
  for (const [id, isIdle] of Object.entries(idle))
    setAttributes(byId(id), { "aria-disabled": isIdle });
}

/** @param {Record<string, boolean>} shown Whether each element shows, by its id. */
export function setShown(shown) {
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
}
