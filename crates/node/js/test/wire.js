'use strict';
// How a test process tells `run` of its events: as marked lines among its output.

const processObject = require('../internal/process-object.js');

/** @import { Event } from './events.js' */

const MARK = '\u{f}event ';
const ERROR = 'is an error';

/** @param {Event | null} event */
function send(event) {
  const seen = new Set();
  /** @param {string} _key @param {any} value */
  function replace(_key, value) {
    if (typeof value === 'bigint') return `${value}n`;
    if (Object(value) !== value) return value;
    if (seen.has(value)) return undefined;
    seen.add(value);
    const { name, message, stack, cause } = value instanceof Error ? value : Object();
    return value instanceof Error ? { ...value, [ERROR]: { name, message, stack, cause } } : value;
  }
  if (event) processObject.get().stdout.write(`${MARK}${JSON.stringify(event, replace)}\n`);
}

/** @param {string} _key @param {any} value */
function revive(_key, value) {
  if (!value?.[ERROR]) return value;
  const { [ERROR]: hidden, ...own } = value;
  const error = new Error();
  for (const [key, each] of Object.entries(hidden))
    Object.defineProperty(error, key, { value: each, writable: true, configurable: true, enumerable: key in own });
  return Object.assign(error, own);
}

/** @param {string} output All that the process wrote. @param {string} file @returns {Event[]} */
function receive(output, file) {
  return (output.match(/[^\n]*\n|[^\n]+/g) ?? []).flatMap((line) => {
    const [message, json] = line.split(MARK);
    return [
      ...(message ? [{ type: 'test:stdout', data: { file, message } }] : []),
      ...(json ? [JSON.parse(json, revive)] : []),
    ];
  });
}

module.exports = { receive, send };
