// Keeps the state in the address, as in `#step=3&code=rust`, so that a link can point at a step.

import { recording } from "./recording.js";
import { INITIAL, change, state } from "./state.js";

export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const listing = recording.listings.find(({ id }) => id === fields.get("code"));
  const lang = fields.get("lang");
  change({
    board: Number(fields.get("board")),
    step: Number(fields.get("step")),
    code: listing?.id ?? INITIAL.code,
    lang: lang === "en" || lang === "zh" ? lang : INITIAL.lang,
    playing: false,
  });
}

export function writeAddress() {
  const fields = new URLSearchParams({ step: String(state.step) });
  for (const name of /** @type {const} */ (["board", "code", "lang"])) {
    if (state[name] !== INITIAL[name]) fields.set(name, String(state[name]));
  }
  const address = new URL(location.href);
  address.hash = String(fields);
  try {
    history.replaceState(null, "", address);
  } catch (error) {
    // Browsers refuse in some frames, and when steps come fast. The page works all the same.
    if (!(error instanceof DOMException)) throw error;
  }
}
