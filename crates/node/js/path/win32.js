'use strict';
// `path.win32`. A Windows path is a volume (a drive or a network share) and then a POSIX path with either slash.

const { validateString } = require('../internal/validate.js');
const posix = require('./posix.js');

const VOLUME = /^(?:[a-z]:|[\\/]{2}[.?](?=[\\/]+[^\\/])|[\\/]{2}[^\\/]+[\\/]+[^\\/]+)/i;

/** @param {string} path */
const forward = (path) => path.replaceAll('\\', '/');
/** @param {string} path */
const backward = (path) => path.replaceAll('/', '\\');

/**
 * `volume` is as written, and `tidyVolume` as in a normalized path. `rest` has forward slashes.
 * @param {string} path
 */
function split(path) {
  const volume = VOLUME.exec(path)?.[0] ?? '';
  const isShare = volume.length > 2;
  const rest = forward(path.slice(volume.length));
  const tidyVolume = isShare ? `\\${volume.replace(/[\\/]+/g, '\\')}` : volume;
  return { volume, tidyVolume, rest: isShare && rest === '' ? '/' : rest };
}

/** @param {...string} paths */
function resolve(...paths) {
  let volume = '';
  let tail = '';
  for (let index = paths.length - 1; index >= -1 && !(volume && tail.startsWith('/')); index--) {
    const path = index < 0 ? posix.resolve() : paths[index];
    validateString(path, `paths[${index}]`);
    const { tidyVolume, rest } = split(path);
    if (volume && tidyVolume && volume.toLowerCase() !== tidyVolume.toLowerCase()) continue;
    volume ||= tidyVolume;
    if (rest && !tail.startsWith('/')) tail = `${rest}/${tail}`;
  }
  return volume + backward(posix.resolve(tail));
}

/** @param {string} path */
function normalize(path) {
  validateString(path, 'path');
  const { tidyVolume, rest } = split(path);
  const tidied = backward(posix.normalize(rest));
  // Dropping `..` or `.` must not turn a relative path into one on a drive.
  const becameDrive = !tidyVolume && !rest.startsWith('/') && (/^[a-z]:/i.test(tidied) || /:(?:\/|$)/.test(rest));
  return becameDrive ? `.\\${tidied}` : tidyVolume + tidied;
}

/** @param {string} path */
function isAbsolute(path) {
  validateString(path, 'path');
  return split(path).rest.startsWith('/');
}

/** @param {...string} paths */
function join(...paths) {
  for (const part of paths) validateString(part, 'path');
  const parts = paths.filter(Boolean);
  const joined = parts.join('\\');
  // Only the first part can start a share; slashes that meet by chance do not.
  return normalize(/^[\\/]{2}[^\\/]/.test(parts[0] ?? '') ? joined : joined.replace(/^[\\/]+/, '\\'));
}

/** @param {string} from @param {string} to */
function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  const [here, there] = [from, to].map((path) => resolve(path).split('\\').filter(Boolean));
  let shared = 0;
  while (shared < here.length && here[shared].toLowerCase() === there[shared]?.toLowerCase()) shared++;
  if (shared === 0 && here.length > 0 && there.length > 0) return resolve(to);
  return [...here.slice(shared).fill('..'), ...there.slice(shared)].join('\\');
}

/** @param {string} path */
function toNamespacedPath(path) {
  if (typeof path !== 'string' || path === '') return path;
  const resolved = resolve(path);
  if (resolved.length <= 2) return path;
  if (/^\\\\[^?.]/.test(resolved)) return `\\\\?\\UNC\\${resolved.slice(2)}`;
  return /^[a-z]:\\/i.test(resolved) ? `\\\\?\\${resolved}` : resolved;
}

/** @param {string} path @returns {import('./posix.js').ParsedPath} */
function parse(path) {
  validateString(path, 'path');
  const { volume, rest } = split(path);
  const parts = posix.parse(rest);
  /** @param {string} start */
  const asWritten = (start) => path.slice(0, volume.length + start.length);
  return { ...parts, root: asWritten(parts.root), dir: asWritten(parts.dir) };
}

/** @param {string} path */
function dirname(path) {
  return parse(path).dir || '.';
}

/** @param {string} path @param {string} [suffix] */
function basename(path, suffix) {
  validateString(path, 'path');
  return posix.basename(forward(path.replace(/^[a-z]:/i, '')), suffix);
}

/** @param {string} path */
function extname(path) {
  return posix.extname(basename(path));
}

/** @param {Partial<import('./posix.js').ParsedPath>} parts */
function format(parts) {
  return require('./format.js').format(parts, '\\');
}

const win32 = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath,
  dirname,
  basename,
  extname,
  format,
  parse,
  matchesGlob: (/** @type {any} */ path, /** @type {string} */ pattern) =>
    posix.matchesGlob(path?.replaceAll?.('\\', '/') ?? path, pattern),
  sep: '\\',
  delimiter: ';',
  /** @type {object | null} */
  win32: null,
  posix,
};
win32.win32 = win32;

module.exports = win32;
