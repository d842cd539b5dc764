'use strict';
// https://urlpattern.spec.whatwg.org/

const host = require('./host.js');
const native = require('./url-pattern.native');

const { parse, stringify } = JSON;
const COMPONENTS = ['protocol', 'username', 'password', 'hostname', 'port', 'pathname', 'search', 'hash'];
/** The others are in lower case by the time that they are matched, or have no letters. */
const MAY_IGNORE_CASE = ['pathname', 'search', 'hash'];

/** @typedef {string | Record<string, string>} Input */

/** @param {any} given @returns {Input} */
function toInput(given) {
  if (given != null && Object(given) !== given) return `${given}`.toWellFormed();
  const present = [...COMPONENTS, 'baseURL'].filter((name) => given?.[name] !== undefined);
  return Object.fromEntries(present.map((name) => [name, `${given[name]}`.toWellFormed()]));
}

/** @param {string} inChromium @param {string} inNode @param {string} code */
const invalid = (inChromium, inNode, code) =>
  Object.assign(new TypeError(host.pickMessage(inChromium, inNode)), host.errorsHaveCodes && { code });

class URLPattern {
  /** @type {Record<string, { patternString: string, groupNameList: string[], regexp: RegExp }>} */
  #components = {};
  #hasRegExpGroups;

  /** @param {unknown} [given] @param {any} [base] @param {any} [options] */
  constructor(given = undefined, base = undefined, options = undefined) {
    if (options === undefined && typeof base === 'object') [base, options] = [undefined, base];
    const json = native.compile(stringify(toInput(given)), base === undefined ? base : `${base}`);
    try {
      const compiled = parse(json ?? '');
      this.#hasRegExpGroups = compiled.hasRegexpGroups;
      for (const name of COMPONENTS) {
        const flags = options?.ignoreCase && MAY_IGNORE_CASE.includes(name) ? 'ui' : 'u';
        this.#components[name] = { ...compiled[name], regexp: new RegExp(compiled[name].regexpString, flags) };
      }
    } catch {
      throw invalid(
        "Failed to construct 'URLPattern': Invalid pattern.",
        'Failed to construct URLPattern',
        'ERR_INVALID_URL_PATTERN',
      );
    }
  }

  static {
    for (const name of COMPONENTS) {
      /** @this {URLPattern} */
      function get() {
        return this.#components[name].patternString;
      }
      Object.defineProperty(this.prototype, name, { get, enumerable: true, configurable: true });
    }
    Object.defineProperty(this.prototype, Symbol.toStringTag, { value: 'URLPattern', configurable: true });
  }

  get hasRegExpGroups() {
    return this.#hasRegExpGroups;
  }

  /** @param {unknown} [given] @param {unknown} [base] */
  test(given = undefined, base = undefined) {
    return this.#match(given, base) !== null;
  }

  /** @param {unknown} [given] @param {unknown} [base] */
  exec(given = undefined, base = undefined) {
    return this.#match(given, base);
  }

  /** @param {unknown} given @param {unknown} givenBase */
  #match(given, givenBase) {
    const [input, base] = [toInput(given), givenBase === undefined ? undefined : `${givenBase}`];
    if (base !== undefined && typeof input !== 'string')
      throw invalid(
        'Invalid second argument baseURL provided with a URLPatternInit input.',
        'Failed to exec URLPattern',
        'ERR_OPERATION_FAILED',
      );
    const json = native.componentsOf(stringify(input), base);
    if (json === undefined) return null;
    const texts = parse(json);
    /** @type {Record<string, unknown>} */
    const result = { inputs: base === undefined ? [input] : [input, base] };
    for (const [name, { regexp, groupNameList }] of Object.entries(this.#components)) {
      const found = regexp.exec(texts[name]);
      if (!found) return null;
      result[name] = {
        groups: Object.fromEntries(groupNameList.map((group, index) => [group, found[index + 1]])),
        input: texts[name],
      };
    }
    return Object.fromEntries(Object.entries(result).sort(([one], [other]) => (one < other ? -1 : 1)));
  }
}

module.exports = { URLPattern };
