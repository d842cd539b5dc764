'use strict';
// The message of a failed comparison.

const { inspect } = require('#web/inspect.js');
const { diffLines } = require('./diff.js');

const LEGEND = '+ actual - expected';
const SKIPPED = '... Skipped lines';
const LINE_WIDTH = 80;
const MAX_LINES = 50;
const CONTEXT_LINES = 5;
const LONGEST_INLINE_PAIR = 12;

/** @type {Record<string, string | undefined>} */
const DIFF_HEADINGS = {
  strictEqual: 'Expected values to be strictly equal:',
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
};

/** @param {unknown} value */
const isStructure = (value) => typeof value === 'object' && value !== null;

/**
 * One entry to a line and in a fixed order, so that lines can be compared.
 * @param {unknown} value
 */
function show(value) {
  return inspect(value, {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: Infinity,
    showHidden: false,
    showProxy: false,
    sorted: true,
    getters: true,
  });
}

/**
 * Leaves out the middle of each long run of equal lines, and the tail of the last one.
 * @param {import('./diff.js').Edit[]} edits
 */
function abridge(edits) {
  const lines = [];
  let skipsLines = false;
  /** @type {string[]} */
  let run = [];
  for (const [mark, line] of edits) {
    if (mark === ' ') {
      run.push(`  ${line}`);
      continue;
    }
    if (run.length > CONTEXT_LINES + 2) {
      run = [...run.slice(0, CONTEXT_LINES), '...', ...run.slice(-1)];
      skipsLines = true;
    }
    lines.push(...run, `${mark} ${line}`);
    run = [];
  }
  return { text: lines.concat(run.slice(0, CONTEXT_LINES)).join('\n').trimEnd(), skipsLines };
}

/**
 * @param {unknown[]} values The actual and the expected one.
 * @param {string} left
 * @param {string} right
 */
function contrastLines(values, left, right) {
  const quotes = 2 * values.filter((value) => typeof value === 'string').length;
  if (left.length + right.length - quotes <= LONGEST_INLINE_PAIR) return `\n${left} !== ${right}`;
  const differsAt = left.split('').findIndex((character, index) => character !== right[index]);
  const caret = left.length + right.length <= LINE_WIDTH && differsAt >= 3 ? `\n${' '.repeat(differsAt + 2)}^` : '';
  return `${LEGEND}\n\n+ ${left}\n- ${right}${caret}`;
}

/**
 * @param {string} operator
 * @param {unknown} actual
 * @param {unknown} expected
 * @param {string} [customHeading]
 */
function describeDifference(operator, actual, expected, customHeading) {
  const [left, right] = [show(actual), show(expected)];
  const [leftLines, rightLines] = [left.split('\n'), right.split('\n')];
  const areStructures = isStructure(actual) && isStructure(expected);
  const areReferences = areStructures || (typeof actual === 'function' && typeof expected === 'function');
  let heading =
    operator === 'strictEqual' && areReferences
      ? 'Expected "actual" to be reference-equal to "expected":'
      : DIFF_HEADINGS[operator];
  let body;
  if (!areStructures && leftLines.length === 1 && rightLines.length === 1) {
    body = contrastLines([actual, expected], left, right);
  } else if (left === right) {
    heading = 'Values have same structure but are not reference-equal:';
    body =
      leftLines.length > MAX_LINES ? `\n${SKIPPED}\n${leftLines.slice(0, MAX_LINES).join('\n')}\n...}` : `\n${left}`;
  } else {
    const { text, skipsLines } = abridge(diffLines(leftLines, rightLines, isStructure(actual)));
    body = `${LEGEND}${skipsLines ? `\n${SKIPPED}` : ''}\n\n${text}`;
  }
  return `${customHeading || heading}\n${body}\n`;
}

/**
 * @param {string} heading
 * @param {unknown} value
 */
function describeSameness(heading, value) {
  let lines = show(value).split('\n');
  if (lines.length === 1) return `${heading}${lines[0].length > 5 ? '\n\n' : ' '}${lines[0]}`;
  if (lines.length > MAX_LINES) lines = [...lines.slice(0, MAX_LINES - 4), '...'];
  return `${heading}\n\n${lines.join('\n')}\n`;
}

/**
 * @param {string} text
 * @param {number} limit
 */
const clip = (text, limit) => (text.length > limit ? `${text.slice(0, limit - 3)}...` : text);

/**
 * Stacks are not compared, so the diff leaves them out.
 * @param {Error} error
 * @param {Error[]} effects The errors that this one is a cause of.
 * @returns {Error}
 */
function withoutStack(error, effects = []) {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(error)), error);
  Object.defineProperty(copy, 'message', { value: error.message });
  if (Object.hasOwn(error, 'cause')) {
    const { cause } = error;
    const value = cause instanceof Error && !effects.includes(cause) ? withoutStack(cause, [...effects, error]) : cause;
    Object.defineProperty(copy, 'cause', { value });
  }
  return copy;
}

/**
 * @param {string | undefined} operator
 * @param {unknown} actual
 * @param {unknown} expected
 * @param {string} [custom] The program's own message. It replaces everything but a diff.
 */
function describeComparison(operator, actual, expected, custom) {
  if (actual instanceof Error && expected instanceof Error)
    [actual, expected] = [withoutStack(actual), withoutStack(expected)];
  if (operator !== undefined && Object.hasOwn(DIFF_HEADINGS, operator))
    return describeDifference(operator, actual, expected, custom);
  if (custom !== undefined) return custom;
  if (operator === 'notDeepStrictEqual')
    return describeSameness('Expected "actual" not to be strictly deep-equal to:', actual);
  if (operator === 'notStrictEqual') {
    const claim = Object(actual) === actual ? 'not to be reference-equal to "expected"' : 'to be strictly unequal to';
    return describeSameness(`Expected "actual" ${claim}:`, actual);
  }
  const [whole, other] = [show(actual), show(expected)];
  const [left, right] = [clip(whole, 512), clip(other, 512)];
  if (operator === 'deepEqual')
    return `Expected values to be loosely deep-equal:\n\n${left}\n\nshould loosely deep-equal\n\n${right}`;
  if (operator !== 'notDeepEqual') return `${left} ${operator} ${right}`;
  if (whole === other) return clip(`Expected "actual" not to be loosely deep-equal to:\n\n${whole}`, 1024);
  return `Expected values not to be loosely deep-equal:\n\n${left}\n\nshould not loosely deep-equal\n\n${right}`;
}

module.exports = { describeComparison };
