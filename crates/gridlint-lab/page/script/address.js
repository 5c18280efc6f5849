// The fields after the `#` of the address, as in `#step=3&code=rust`. Each part of a page keeps its own.

/** Browsers drop writes that come too fast: the strictest takes 100 in 30 seconds. */
const QUOTA = { milliseconds: 30_000, atOnce: 30, thenEvery: 500 };

let addressFields = new URLSearchParams(location.hash.slice(1));
let recentWrites = 0;
let lateWrite = 0;

/** @type {(() => void)[]} */
const addressListeners = [];

addEventListener("hashchange", () => {
  addressFields = new URLSearchParams(location.hash.slice(1));
  addressListeners.forEach((listener) => listener());
});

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

/**
 * The part from the `#` on, after these changes. A `null` takes a field out.
 * @param {Record<string, string | null>} changes
 */
export function hashWith(changes) {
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
  if (recentWrites < QUOTA.atOnce) writeAddress();
  else lateWrite ||= setTimeout(writeAddress, QUOTA.thenEvery);
}

function writeAddress() {
  clearTimeout(lateWrite);
  lateWrite = 0;
  const address = new URL(location.href);
  address.hash = String(addressFields);
  if (address.href === location.href) return;
  recentWrites += 1;
  setTimeout(() => (recentWrites -= 1), QUOTA.milliseconds);
  try {
    history.replaceState(null, "", address);
  } catch (error) {
    // A sandboxed frame has no address of its own. The page works all the same.
    if (!(error instanceof DOMException)) throw error;
  }
}
