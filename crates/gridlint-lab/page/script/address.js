// The fields after the `#` of the address, as in `#step=3&code=rust`. Each part of a page keeps its own.

import { store, stored } from "./storage.js";

/** Browsers drop writes that come too fast: the strictest takes 100 in 30 seconds. */
const QUOTA = { milliseconds: 30_000, atOnce: 30, thenEvery: 500 };

let addressFields = new URLSearchParams();
let recentWrites = 0;
/** The timer that must run out before a write that is over the quota. */
let cooling = 0;

/** @type {(() => void)[]} */
const addressListeners = [];

// `popstate` comes with the change itself, before a late write could put the old fields back.
for (const name of ["popstate", "hashchange", "pageshow"]) addEventListener(name, readAddress);
addEventListener("hashchange", () => addressListeners.forEach((listener) => listener()));
// The reader may be on the way to the address bar, to copy what it holds.
addEventListener("blur", () => cooling && writeAddress());
// Chromium forgets the name of an entry that is written to while it reloads.
addEventListener("beforeunload", stopCooling);
readAddress();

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
 * A reload asks for the address as it stood, so the tab's storage has the latest fields as well.
 * @param {Record<string, string | null>} changes
 */
export function setFields(changes) {
  addressFields = new URLSearchParams(hashWith(changes).slice(1));
  if (recentWrites < QUOTA.atOnce || !cooling || !entryName()) writeAddress();
  if (entryName()) store("sessionStorage", entryName(), String(addressFields));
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

/**
 * The name that this entry of the history got when it was first written to, or else "". A link that
 * is opened afresh has none, so it never takes up the fields that are stored for another.
 */
function entryName() {
  return typeof history.state === "string" ? history.state : "";
}

function readAddress() {
  const latest = stored("sessionStorage", entryName());
  addressFields = new URLSearchParams(latest ?? location.hash.slice(1));
  writeAddress();
}

function stopCooling() {
  clearTimeout(cooling);
  cooling = 0;
}

function writeAddress() {
  const address = new URL(location.href);
  // An address that only spells these fields another way is left as it is.
  if (String(new URLSearchParams(address.hash.slice(1))) === String(addressFields)) return;
  address.hash = String(addressFields);
  recentWrites += 1;
  setTimeout(() => (recentWrites -= 1), QUOTA.milliseconds);
  stopCooling();
  cooling = setTimeout(() => {
    stopCooling();
    writeAddress();
  }, QUOTA.thenEvery);
  try {
    history.replaceState(entryName() || `gridlint-${Math.random()}`, "", address);
  } catch (error) {
    // A sandboxed frame has no address of its own. The page works all the same.
    if (!(error instanceof DOMException)) throw error;
  }
}
