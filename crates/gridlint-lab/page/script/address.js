// The fields after the `#` of the address, as in `#step=3&code=rust`. Each part of a page keeps its own.

import { store, stored } from "./storage.js";

/** Browsers drop writes that come too fast: the strictest takes 100 in 30 seconds. */
const QUOTA = { milliseconds: 30_000, atOnce: 30, thenEvery: 500 };

/** The field that tells the view of a scan from the view of its board. */
const STEP = "step";

/** @typedef {{ name: string, isAdded: boolean }} Entry What the history keeps beside an address. */

let addressFields = new URLSearchParams();
let recentWrites = 0;
/** The timer that must run out before a write that is over the quota. */
let cooling = 0;

/** @type {(() => void)[]} */
const addressListeners = [];

// `popstate` comes with the change itself, before a late write could put the old fields back.
for (const name of ["popstate", "hashchange", "pageshow"]) addEventListener(name, readAddress);
addEventListener("hashchange", tellListeners);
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
 * Changes the fields, and leaves the address to a later `setFields`. A write to the address cancels
 * a Back that is under way, so nothing that happens by itself may write there.
 * A reload asks for the address as it stood, so the tab's storage has the latest fields.
 * @param {Record<string, string | null>} changes A `null` takes a field out.
 */
export function noteFields(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) addressFields.delete(name);
    else addressFields.set(name, value);
  }
  if (!entry().name) writeAddress();
  if (entry().name) store("sessionStorage", entry().name, String(addressFields));
}

/**
 * Changes the address in place: at once, or within half a second when changes come thick and fast.
 * @param {Record<string, string | null>} changes
 */
export function setFields(changes) {
  noteFields(changes);
  if (recentWrites < QUOTA.atOnce) writeAddress();
  else cooling ||= setTimeout(writeAddress, QUOTA.thenEvery);
}

/** Goes to the first step, in a new entry of the history that shares its other fields with this one. */
export function enterSteps() {
  const shared = { name: entry().name || newName(), isAdded: true };
  writeEntry("replaceState", { ...entry(), name: shared.name });
  addressFields.set(STEP, "1");
  writeEntry("pushState", shared);
  noteFields({});
  tellListeners();
}

/** Goes back to the entry that `enterSteps` came from. If there is none, this one takes its place. */
export function leaveSteps() {
  noteFields({ [STEP]: null });
  stopCooling();
  if (entry().isAdded) history.back();
  else writeAddress();
  tellListeners();
}

function tellListeners() {
  addressListeners.forEach((listener) => listener());
}

/**
 * An entry of the history gets a name when it is first written to. A link that is opened afresh has
 * none, so it never takes up the fields that are stored for another.
 * @returns {Entry}
 */
function entry() {
  return { name: "", isAdded: false, ...history.state };
}

function newName() {
  return `gridlint-${Math.random()}`;
}

function readAddress() {
  const own = new URLSearchParams(location.hash.slice(1));
  addressFields = new URLSearchParams(stored("sessionStorage", entry().name) ?? own);
  // Of two entries that share their fields, one has a step and the other has none.
  if (!own.has(STEP)) addressFields.delete(STEP);
  else if (!addressFields.has(STEP)) addressFields.set(STEP, "1");
  writeAddress();
}

function stopCooling() {
  clearTimeout(cooling);
  cooling = 0;
}

function writeAddress() {
  stopCooling();
  // An address that only spells these fields another way is left as it is.
  if (String(new URLSearchParams(location.hash.slice(1))) === String(addressFields)) return;
  recentWrites += 1;
  setTimeout(() => (recentWrites -= 1), QUOTA.milliseconds);
  writeEntry("replaceState", { ...entry(), name: entry().name || newName() });
}

/**
 * @param {"pushState" | "replaceState"} how
 * @param {Entry} written
 */
function writeEntry(how, written) {
  const address = new URL(location.href);
  address.hash = String(addressFields);
  try {
    history[how](written, "", address);
  } catch (error) {
    // A sandboxed frame has no address of its own. The page works all the same.
    if (!(error instanceof DOMException)) throw error;
  }
}
