'use strict';
// The reporter `junit`.

const { inspect } = require('#web/inspect.js');

/** @import { Data, Format } from '../events.js' */
/** @typedef {{ lines: string[], tests: Data[], name?: string }} Level */

/** @param {unknown} text */
const content = (text) => `${text}`.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** @param {string} name @param {Record<string, unknown>} attributes @param {string[]} [children] */
function element(name, attributes, children = []) {
  const pairs = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${content(value).replaceAll('"', '&quot;').replaceAll('\n', '&#10;')}"`);
  const start = `<${name}${pairs.join('')}`;
  const inner = children.map((child) => (child[0] === '<' || child[0] === '\t' ? `\t${child}` : child));
  return children.length > 0 ? [`${start}>`, ...inner, `</${name}>`] : [`${start}/>`];
}

/** @param {Data} test @param {Level} own @param {string} classname */
function elementOf({ name, details: { duration_ms = 0, error }, file, skip, todo }, { lines, tests }, classname) {
  const time = (duration_ms / 1000).toFixed(6);
  if (tests.length > 0) {
    const failures = tests.filter((each) => each.details.error).length;
    const skipped = tests.filter((each) => each.skip || each.todo).length;
    return element('testsuite', { name, time, disabled: 0, errors: 0, tests: tests.length, failures, skipped }, lines);
  }
  const skipped = skip || todo ? element('skipped', { type: skip ? 'skipped' : 'todo', message: skip || todo }) : [];
  const about = { type: error?.failureType, message: error?.message.trim() };
  const failure = error ? element('failure', about, [content(inspect(error))]) : [];
  return element('testcase', { name, time, classname, file, failure: error?.message }, [...skipped, ...failure]);
}

/** @returns {Format} */
function junit() {
  /** @type {Level[]} */
  const levels = [{ lines: [], tests: [] }];
  return {
    head: '<?xml version="1.0" encoding="utf-8"?>\n',
    add({ type, data }) {
      if (type === 'test:start') levels.push({ lines: [], tests: [], name: data.name });
      if (type === 'test:diagnostic')
        levels.at(-1)?.lines.push(`<!-- ${data.message.replaceAll('--', '&#45;&#45;')} -->`);
      if (type !== 'test:pass' && type !== 'test:fail') return '';
      const [own] = levels.splice(-1);
      const [outer] = levels.slice(-1);
      outer.tests.push(data);
      outer.lines.push(...elementOf(data, own, outer.name ?? 'test'));
      return '';
    },
    end: () => `${element('testsuites', {}, levels[0].lines).join('\n')}\n`,
  };
}

module.exports = { junit };
