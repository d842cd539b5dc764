'use strict';
// The reporters `spec` and `dot`.

/** @import { Data, Format } from '../events.js' */

/** @param {number} depth */
const indent = (depth) => '  '.repeat(depth);

/** @param {Data} test */
function line({ name, details, skip, todo, expectFailure }) {
  const mark = skip ? '﹣' : !details.error ? '✔' : todo ? '⚠' : '✖';
  const reason = skip || todo || expectFailure;
  const label = typeof reason === 'string' ? reason : skip ? 'SKIP' : todo ? 'TODO' : 'EXPECTED FAILURE';
  const duration = details.duration_ms === undefined ? '' : ` (${details.duration_ms}ms)`;
  return `${mark} ${name}${duration}${reason ? ` # ${label}` : ''}`;
}

/** @param {Data} test */
const failure = (test) =>
  `${line(test)}\n${require('#web/inspect.js').inspect(test.details.error.cause).replace(/^/gm, '  ')}\n`;

/** @returns {Format} */
function spec() {
  /** Those that have started and have no line yet. @type {Data[]} */
  const started = [];
  /** @type {Data[]} */
  const failures = [];
  return {
    add({ type, data }) {
      if (type === 'test:start') started.push(data);
      if (type === 'test:stdout' || type === 'test:stderr') return data.message;
      if (type === 'test:diagnostic') return `${indent(data.nesting)}ℹ ${data.message}\n`;
      if (type !== 'test:pass' && type !== 'test:fail') return '';
      if (type === 'test:fail' && data.details.error.failureType !== 'subtestsFailed') failures.push(data);
      const heads = started.splice(0).filter(({ nesting }) => nesting < data.nesting);
      return `${heads.map((head) => `${indent(head.nesting)}▶ ${head.name}\n`).join('')}${indent(data.nesting)}${line(data)}\n`;
    },
    end() {
      const { shortPlace } = require('../options.js');
      const listed = failures.map((test) => `\ntest at ${shortPlace(test)}\n${failure(test)}`);
      return failures.length > 0 ? `\n✖ failing tests:\n${listed.join('')}` : '';
    },
  };
}

/** @returns {Format} */
function dot() {
  const COLUMNS = 20;
  let count = 0;
  /** @type {Data[]} */
  const failures = [];
  return {
    add({ type, data }) {
      if (type !== 'test:pass' && type !== 'test:fail') return '';
      if (type === 'test:fail') failures.push(data);
      return (type === 'test:pass' ? '.' : 'X') + (++count % COLUMNS === 0 ? '\n' : '');
    },
    end: () => (failures.length > 0 ? `\n\nFailed tests:\n\n${failures.map(failure).join('')}` : '\n'),
  };
}

module.exports = { dot, spec };
