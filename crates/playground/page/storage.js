// What the browser keeps between visits. Where it refuses, values last as long as the page.

const PREFIX = 'everytick.';

/** The values that the browser has refused. @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {(storage: Storage) => T} use @returns {T | undefined} Nothing if storage is full or turned off. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} key @returns {any} */
export const read = (key) =>
  unsaved.get(key) ?? withStorage((storage) => JSON.parse(storage.getItem(PREFIX + key) ?? 'null')) ?? undefined;

/** False if the browser has refused. @param {string} key @param {unknown} value */
export function write(key, value) {
  const isSaved = withStorage((storage) => (storage.setItem(PREFIX + key, JSON.stringify(value)), true)) ?? false;
  if (isSaved) unsaved.delete(key);
  else unsaved.set(key, value);
  return isSaved;
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  withStorage((storage) => storage.removeItem(PREFIX + key));
}

/** Sorted. @param {string} start */
export function keysFrom(start) {
  const saved = (withStorage(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
  const all = new Set([...saved.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...all].filter((key) => key.startsWith(start)).sort();
}

/** @param {(key: string) => boolean} matters */
export const hasUnsaved = (matters) => [...unsaved.keys()].some(matters);

/** @param {(key: string) => void} listener Hears of each value that another tab has written. */
export function onWrittenElsewhere(listener) {
  addEventListener('storage', ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}
