'use strict';
// From a module specifier to a URL: https://html.spec.whatwg.org/#resolve-a-module-specifier

const { reportException } = require('#web/runtime.native');
const { parseHref } = require('#web/url.native');

/** @type {{ scope: string, key: string, url: string | undefined }[]} The most specific first, then the oldest. */
const rules = [];
/** @type {[base: string, specifier: string][]} */
const resolved = [];

/** @param {any} value */
function asTable(value) {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  throw new TypeError('Failed to parse import map: it, its imports and each scope must be JSON objects.');
}

/**
 * @param {string} specifier
 * @param {string} base
 * @returns {string | undefined} undefined for a bare specifier
 */
function asUrl(specifier, base) {
  return parseHref(specifier, /^\.{0,2}\//.test(specifier) ? base : undefined);
}

/**
 * @param {string} text
 * @param {string} base
 */
function addImportMap(text, base) {
  try {
    const { imports = {}, scopes = {} } = asTable(JSON.parse(text));
    const given = [['', imports], ...Object.entries(asTable(scopes))];
    const tables = given.map(([prefix, entries]) => [prefix, asTable(entries)]);
    for (const [prefix, entries] of tables) {
      const scope = prefix && parseHref(prefix, base);
      for (const [name, address] of scope === undefined ? [] : Object.entries(entries)) {
        const [key, url] = [asUrl(name, base) ?? name, asUrl(`${address}`, base)];
        // A later import map must not change a specifier that has already been resolved.
        if (resolved.some(([from, wanted]) => (!scope || covers(scope, from)) && covers(key, wanted))) continue;
        rules.push({ scope, key, url: key.endsWith('/') && !url?.endsWith('/') ? undefined : url });
      }
    }
  } catch (error) {
    reportException(error);
  }
  rules.sort((a, b) => b.scope.length - a.scope.length || b.key.length - a.key.length);
}

/**
 * @param {string} pattern
 * @param {string} text
 */
function covers(pattern, text) {
  return pattern === text || (pattern.endsWith('/') && text.startsWith(pattern));
}

/**
 * @param {string} specifier
 * @param {string} base
 * @returns {string}
 */
function resolveSpecifier(specifier, base) {
  const direct = asUrl(specifier, base);
  const wanted = direct ?? specifier;
  const rule = rules.find(({ scope, key }) => (!scope || covers(scope, base)) && covers(key, wanted));
  const rest = rule && wanted.slice(rule.key.length);
  const url = rule ? rule.url && (rest ? parseHref(rest, rule.url) : rule.url) : direct;
  if (url && url.startsWith(rule?.url ?? '')) {
    resolved.push([base, wanted]);
    return url;
  }
  const reason = rule
    ? 'The import map gives it no valid URL.'
    : 'Relative references must start with either "/", "./", or "../".';
  throw new TypeError(`Failed to resolve module specifier "${specifier}". ${reason}`);
}

module.exports = { addImportMap, resolveSpecifier };
