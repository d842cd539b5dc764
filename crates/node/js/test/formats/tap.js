'use strict';
// The reporter `tap`.

const { inspect } = require('#web/inspect.js');

/** @import { Data, Format } from '../events.js' */

/** @param {unknown} text */
const escaped = (text) =>
  `${text}`.replace(/[\\#]/g, '\\$&').replace(/\p{Cc}/gu, (each) => JSON.stringify(each).slice(1, -1));

/** @param {string} name @param {any} value @param {object[]} [outer] @returns {string[]} */
function yaml(name, value, outer = []) {
  if (value === undefined) return [];
  if (value === null) return [`${name}: ~`];
  if (outer.includes(value)) return [`${name}: <Circular>`];
  const nested = (/** @type {string[]} */ lines) => lines.map((line) => `  ${line}`);
  if (typeof value === 'string' && value.includes('\n')) return [`${name}: |-`, ...nested(value.split('\n'))];
  if (typeof value !== 'object') return [`${name}: ${inspect(value)}`];
  return [`${name}:`, ...nested(Object.entries(value).flatMap(([key, each]) => yaml(key, each, [...outer, value])))];
}

/** @param {Data} test */
function fieldsOf({ details: { duration_ms, type, error }, file, line, column }) {
  if (!error) return { duration_ms, type };
  const { cause, failureType } = error;
  const thrown = cause instanceof Error ? /** @type {any} */ (cause) : {};
  const { code = error.code, name, expected, actual, operator } = thrown;
  const frames = `${thrown.stack}`.match(/(?<=^ {4}at ).*/gm)?.join('\n');
  const location = file && `${file}:${line}:${column}`;
  const compared = 'expected' in thrown && { expected, actual, operator };
  const about = { failureType, error: error.message, code, name: name === 'Error' ? undefined : name };
  return { duration_ms, type, location, ...about, ...compared, stack: frames };
}

/** @param {boolean} hasPassed @param {Data} test */
function result(hasPassed, test) {
  const [word, reason] = Object.entries({
    SKIP: test.skip,
    TODO: test.todo,
    'EXPECTED FAILURE': test.expectFailure,
  }).find(([, given]) => given) ?? [''];
  const directive = word && ` # ${word}${typeof reason === 'string' ? ` ${escaped(reason)}` : ''}`;
  const fields = Object.entries(fieldsOf(test)).flatMap(([name, value]) => yaml(name, value));
  const head = `${hasPassed ? '' : 'not '}ok ${test.testNumber} - ${escaped(test.name)}${directive}`;
  return [head, ...['---', ...fields, '...'].map((line) => `  ${line}`)];
}

/** @type {Record<string, (data: Data) => string[]>} */
const LINES = {
  'test:start': ({ name }) => [`# Subtest: ${escaped(name)}`],
  'test:pass': (test) => result(true, test),
  'test:fail': (test) => result(false, test),
  'test:plan': ({ count }) => [`1..${count}`],
  'test:diagnostic': ({ message }) => [`# ${escaped(message)}`],
  'test:stdout': ({ message }) => message.match(/.+/g)?.map((/** @type {string} */ line) => `# ${escaped(line)}`) ?? [],
  'test:stderr': (data) => LINES['test:stdout'](data),
};

/** @returns {Format} */
const tap = () => ({
  head: 'TAP version 13\n',
  add: ({ type, data }) =>
    (LINES[type]?.(data) ?? []).map((line) => `${'    '.repeat(data.nesting)}${line}\n`).join(''),
  end: () => '',
});

module.exports = { tap };
