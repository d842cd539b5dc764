'use strict';
// `glob`: a walk of the tree that a pattern guides.

const { invalidArgType } = require('../internal/errors.js');
const { validateFunction, validateObject, validateString } = require('../internal/validate.js');
const { basename, dirname, join, resolve } = require('../path.js');
const native = require('../fs.native');
const { toPath } = require('./arguments.js');
const { alternatives, fits, select } = require('./glob.native');
const { Stats, toDirents } = require('./stats.js');
const { runSync, runWithCallback, runWithPromise } = require('./steps.js');

/** @import { Dirent } from './stats.js' */
/** @import { Step, Steps } from './types.js' */
/** @typedef {{ cwd?: unknown, exclude?: unknown, withFileTypes?: boolean }} GlobOptions */

/** @param {unknown} given @param {string} name @returns {string[]} */
function toPatterns(given, name) {
  const patterns = Array.isArray(given) ? given : [given];
  patterns.forEach((each, index) => validateString(each, Array.isArray(given) ? `${name}[${index}]` : name));
  return patterns.map((each) => each.replaceAll('\\', '/'));
}

/** Undefined if the call fails, since what cannot be read matches nothing. @param {Step} step @returns {Steps<any>} */
function* attempt(step) {
  try {
    return yield step;
  } catch {
    return undefined;
  }
}

class Walk {
  /** @type {Map<string, Dirent>} */
  #found = new Map();
  /** @type {Map<string, Dirent[]>} */
  #listings = new Map();
  #patterns;
  #root;
  #withFileTypes;
  /** @type {(path: string, entry: Dirent) => unknown} */
  #isExcluded = () => false;

  /** @param {unknown} patterns @param {GlobOptions} options */
  constructor(patterns, options = {}) {
    validateObject(options, 'options');
    const { cwd, exclude, withFileTypes } = options;
    this.#root = cwd === undefined ? '.' : toPath(cwd, 'options.cwd');
    this.#withFileTypes = withFileTypes;
    if (typeof exclude === 'function') this.#isExcluded = (path, entry) => exclude(withFileTypes ? entry : path);
    else if (Array.isArray(exclude)) {
      const excluded = toPatterns(exclude, 'options.exclude').map((each) => resolve(this.#root, each));
      this.#isExcluded = (path) => excluded.some((each) => fits(each, resolve(this.#root, path)));
    } else if (exclude != null) throw invalidArgType('options.exclude', ['string[]', 'function'], exclude);
    this.#patterns = toPatterns(patterns, 'patterns');
  }

  /** @returns {Steps<(string | Dirent)[]>} */
  *run() {
    for (const segments of this.#patterns.flatMap((each) => alternatives(each).reverse())) {
      const isAbsolute = segments.length > 1 && segments[0][0] === '';
      if (segments.length > 1 || segments[0][0])
        yield* this.#visit(isAbsolute ? '/' : '.', segments.slice(Number(isAbsolute)));
    }
    return [...(this.#withFileTypes ? this.#found.values() : this.#found.keys())];
  }

  /** @param {string} path @returns {Steps<Dirent[]>} */
  *#list(path) {
    const folder = resolve(this.#root, path);
    if (!this.#listings.has(folder)) {
      const listing = yield* attempt((done) => native.readdir(folder, false, done));
      this.#listings.set(folder, listing ? toDirents(folder, listing, {}) : []);
    }
    return (this.#listings.get(folder) ?? []).filter((entry) => !this.#isExcluded(join(path, `${entry.name}`), entry));
  }

  /** @param {string} path @param {boolean} follows @returns {Steps<Dirent | undefined>} */
  *#entryAt(path, follows) {
    const file = resolve(this.#root, path);
    const attributes = yield* attempt((done) => native.stat(file, follows, done));
    const { S_IFMT } = require('./constants.js');
    return attributes && toDirents(dirname(file), [[basename(file)], [new Stats(attributes).mode & S_IFMT]], {})[0];
  }

  /** @param {string} path @param {[string, boolean][]} segments @param {Dirent} [entry] Of `path`. @returns {Steps} */
  *#visit(path, segments, entry) {
    const [[segment, isLiteral] = [], ...rest] = segments;
    if (segment === undefined || (segment === '' && rest.length === 0)) {
      // A pattern that ends with a slash wants a directory.
      const found = (segment === undefined && entry) || (yield* this.#entryAt(path, segment === ''));
      if (found && (segment === undefined || found.isDirectory()) && (entry || !this.#isExcluded(path, found)))
        this.#found.set(path, found);
    } else if (segment === '**') {
      yield* this.#visit(path, rest, entry);
      for (const child of yield* this.#list(path)) {
        if (`${child.name}`.startsWith('.')) continue;
        // It follows no link, which could lead in a circle.
        if (child.isDirectory()) yield* this.#visit(join(path, `${child.name}`), segments, child);
        else if (rest.length === 0) this.#found.set(join(path, `${child.name}`), child);
      }
    } else if (isLiteral) yield* this.#visit(join(path, segment), rest);
    else {
      const children = yield* this.#list(path);
      const chosen = select(
        segment,
        children.map(({ name }) => `${name}`),
      );
      for (const child of children.filter((_, index) => chosen[index]))
        yield* this.#visit(join(path, `${child.name}`), rest, child);
    }
  }
}

/** @param {unknown} patterns @param {GlobOptions} [options] */
const globSync = (patterns, options) => runSync(new Walk(patterns, options).run());

/** @param {unknown} patterns @param {any} options @param {any} callback */
function glob(patterns, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  validateFunction(callback, 'cb');
  runWithCallback(new Walk(patterns, options).run(), callback);
}

/** @param {unknown} patterns @param {GlobOptions} [options] */
async function* iterateMatches(patterns, options) {
  yield* await runWithPromise(new Walk(patterns, options).run());
}

module.exports = { glob, globSync, iterateMatches };
