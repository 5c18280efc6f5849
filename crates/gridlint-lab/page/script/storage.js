// What the browser keeps for the page. A sandboxed frame has no storage, and there nothing is kept.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {Area} area
 * @param {string} key
 */
export function stored(area, key) {
  return withStorage(area, (storage) => storage.getItem(key));
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {string | null} value Null takes the key out.
 */
export function store(area, key, value) {
  withStorage(area, (storage) => {
    // A storage that is full must not be left with the old value.
    storage.removeItem(key);
    if (value !== null) storage.setItem(key, value);
  });
}

/**
 * @template Result
 * @param {Area} area
 * @param {(storage: Storage) => Result} use
 */
function withStorage(area, use) {
  try {
    // Firefox has null here when its user has turned storage off.
    return window[area] && use(window[area]);
  } catch (error) {
    if (error instanceof DOMException) return null;
    throw error;
  }
}
