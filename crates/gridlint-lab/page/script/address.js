// The fields after the `#` of the address, as in `#step=3&code=rust`. Each part of a page keeps its own.

/** Browsers drop writes that come too fast: the strictest takes 100 in 30 seconds. */
const QUOTA = { milliseconds: 30_000, atOnce: 30, thenEvery: 500 };

let addressFields = new URLSearchParams(location.hash.slice(1));
let recentWrites = 0;
/** The timer that must run out before a write that is over the quota. */
let cooling = 0;

/** @type {(() => void)[]} */
const addressListeners = [];

// `popstate` comes with the change itself, before a late write could put the old fields back.
for (const name of ["popstate", "hashchange"]) {
  addEventListener(name, () => (addressFields = new URLSearchParams(location.hash.slice(1))));
}
addEventListener("hashchange", () => addressListeners.forEach((listener) => listener()));

/**
 * Calls `listener` now, and whenever the reader goes to another address on this page.
 * @param {() => void} listener
 */
export function followAddress(listener) {
  addressListeners.push(listener);
  listener();
}

/** @param {string} name */
export function fieldOf(name) {
  return addressFields.get(name);
}

export function allFields() {
  return new URLSearchParams(addressFields);
}

/**
 * The part from the `#` on, after these changes. A `null` takes a field out.
 * @param {Record<string, string | null>} changes
 */
function hashWith(changes) {
  const fields = new URLSearchParams(addressFields);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) fields.delete(name);
    else fields.set(name, value);
  }
  return `#${fields}`;
}

/**
 * Changes the address in place: at once, or within half a second when changes come thick and fast.
 * @param {Record<string, string | null>} changes
 */
export function setFields(changes) {
  addressFields = new URLSearchParams(hashWith(changes).slice(1));
  if (recentWrites < QUOTA.atOnce || !cooling) writeAddress();
}

/**
 * Goes to the address with these changes, as a new entry of the history or in place of this one.
 * @param {Record<string, string | null>} changes
 * @param {"assign" | "replace"} how
 */
export function navigate(changes, how) {
  writeAddress();
  location[how](hashWith(changes));
}

function writeAddress() {
  const address = new URL(location.href);
  address.hash = String(addressFields);
  if (address.href === location.href) return;
  recentWrites += 1;
  setTimeout(() => (recentWrites -= 1), QUOTA.milliseconds);
  clearTimeout(cooling);
  cooling = setTimeout(() => {
    cooling = 0;
    writeAddress();
  }, QUOTA.thenEvery);
  try {
    history.replaceState(null, "", address);
  } catch (error) {
    // A sandboxed frame has no address of its own. The page works all the same.
    if (!(error instanceof DOMException)) throw error;
  }
}
