'use strict';
// `node:path`, with POSIX rules.

const processObject = require('../internal/process-object.js');
const { validateString } = require('../internal/validate.js');

/** @typedef {{ root: string, dir: string, base: string, ext: string, name: string }} ParsedPath */

/** A path needs normalizing only if it has an empty name, `.` or `..`. */
const UNTIDY = /\/\/|(?:^|\/)\.\.?(?:\/|$)/;

/**
 * Works out `.`, `..` and repeated slashes, and drops a final slash.
 * @param {string} path
 */
function tidy(path) {
  if (!UNTIDY.test(path)) return path.length > 1 && path.endsWith('/') ? path.slice(0, -1) : path;
  const rooted = path.startsWith('/');
  const names = [];
  for (const name of path.split('/')) {
    if (name === '' || name === '.') continue;
    if (name === '..' && names.length > 0 && names.at(-1) !== '..') names.pop();
    else if (name !== '..' || !rooted) names.push(name);
  }
  return rooted ? `/${names.join('/')}` : names.join('/') || '.';
}

/**
 * Where the last name starts and ends, final slashes aside.
 * @param {string} path
 */
function lastName(path) {
  let end = path.length;
  while (end > 0 && path[end - 1] === '/') end--;
  return { start: end === 0 ? 0 : path.lastIndexOf('/', end - 1) + 1, end };
}

/** @param {string} name */
function extensionOf(name) {
  const dot = name.lastIndexOf('.');
  return dot < 1 || name === '..' ? '' : name.slice(dot);
}

/** @param {...string} paths */
function resolve(...paths) {
  let joined = '';
  for (let index = paths.length - 1; index >= 0 && !joined.startsWith('/'); index--) {
    const part = paths[index];
    if (typeof part !== 'string') validateString(part, `paths[${index}]`);
    if (part !== '') joined = joined === '' ? part : `${part}/${joined}`;
  }
  // Through `process`, since tests replace `process.cwd`.
  return tidy(joined.startsWith('/') ? joined : `${processObject.get().cwd()}/${joined}`);
}

/** @param {string} path */
function normalize(path) {
  validateString(path, 'path');
  const tidied = tidy(path) || '.';
  return path.endsWith('/') && tidied !== '/' ? `${tidied}/` : tidied;
}

/** @param {string} path */
function isAbsolute(path) {
  validateString(path, 'path');
  return path.startsWith('/');
}

/** @param {...string} paths */
function join(...paths) {
  let joined = '';
  for (const part of paths) {
    validateString(part, 'path');
    if (part !== '') joined = joined === '' ? part : `${joined}/${part}`;
  }
  return normalize(joined);
}

/** @param {string} from @param {string} to */
function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  const [here, there] = [from, to].map((path) => resolve(path).split('/').filter(Boolean));
  let shared = 0;
  while (shared < here.length && here[shared] === there[shared]) shared++;
  return [...here.slice(shared).fill('..'), ...there.slice(shared)].join('/');
}

/** @param {string} path */
function toNamespacedPath(path) {
  return path;
}

/** @param {string} path */
function dirname(path) {
  validateString(path, 'path');
  const { start } = lastName(path);
  if (!path.startsWith('/')) return start === 0 ? '.' : path.slice(0, start - 1);
  // POSIX lets a leading pair of slashes mean something of its own, so it is kept.
  return start === 2 ? '//' : path.slice(0, Math.max(start - 1, 1));
}

/** @param {string} path @param {string} [suffix] */
function basename(path, suffix) {
  if (suffix !== undefined) validateString(suffix, 'suffix');
  validateString(path, 'path');
  if (suffix === path) return '';
  const { start, end } = lastName(path);
  const name = path.slice(start, end);
  return suffix && suffix !== name && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
}

/** @param {string} path */
function extname(path) {
  return extensionOf(basename(path));
}

/** @param {Partial<ParsedPath>} parts */
function format(parts) {
  return require('./format.js').format(parts, '/');
}

/** @param {string} path @returns {ParsedPath} */
function parse(path) {
  validateString(path, 'path');
  const { start, end } = lastName(path);
  const root = path.startsWith('/') ? '/' : '';
  const base = path.slice(start, end);
  const ext = extensionOf(base);
  return {
    root,
    dir: start > 1 ? path.slice(0, start - 1) : root,
    base,
    ext,
    name: base.slice(0, base.length - ext.length),
  };
}

/** @param {string} path @param {string} pattern */
function matchesGlob(path, pattern) {
  validateString(path, 'path');
  validateString(pattern, 'pattern');
  return require('../fs/glob.native').fits(pattern.replaceAll('\\', '/'), path);
}

const posix = {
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
  matchesGlob,
  sep: '/',
  delimiter: ':',
  /** @type {object | null} */
  win32: null,
  /** @type {object | null} */
  posix: null,
};
posix.posix = posix;
require('#web/globals.js').defineLazy(posix, 'win32', () => require('./win32.js'), true);

module.exports = posix;
