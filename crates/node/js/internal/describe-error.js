'use strict';
// How Node describes the exception that a program dies of.

const { defaultOptions, isPrimitive } = require('#web/inspect/format.js');

/** Deeper than usual, since this is the last chance to see what went wrong. */
const MIN_DEPTH = 5;

/**
 * The text that follows the source excerpt. It never throws.
 * @param {unknown} error
 */
function describeUncaught(error) {
  if (isPrimitive(error)) return String(error);
  try {
    const depth = Math.max(defaultOptions.depth ?? 0, MIN_DEPTH);
    return require('#web/inspect.js').inspect(error, { customInspect: false, depth });
  } catch {
    return 'An exception that cannot be shown: inspecting it threw another';
  }
}

module.exports = { describeUncaught };
