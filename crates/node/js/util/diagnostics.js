'use strict';
// What libraries use to speak to their developers: deprecations, debug logs and call sites.

const { format } = require('#web/inspect/format.js');
const { apply, construct } = require('#web/intrinsics.js');
const { validateFunction, validateInteger, validateString } = require('../internal/validate.js');
const process = require('../process.js');

/** @type {Set<string>} */
const warnedCodes = new Set();

/**
 * @param {Function} fn
 * @param {string} message
 * @param {string} [code] Functions that share a code warn once between them.
 */
function deprecate(fn, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) validateString(code, 'code');
  validateFunction(fn, 'fn');
  let hasWarned = false;

  /**
   * @this {unknown}
   * @param {...unknown} args
   */
  function deprecated(...args) {
    if (!hasWarned && !Reflect.get(process, 'noDeprecation') && (code === undefined || !warnedCodes.has(code))) {
      hasWarned = true;
      if (code !== undefined) warnedCodes.add(code);
      process.emitWarning(message, 'DeprecationWarning', code);
    }
    return new.target ? construct(fn, args, new.target) : apply(fn, this, args);
  }

  if (modifyPrototype) {
    Object.setPrototypeOf(deprecated, fn);
    if (fn.prototype) deprecated.prototype = fn.prototype;
    Object.defineProperty(deprecated, 'length', { value: fn.length });
  }
  return deprecated;
}

/**
 * @param {string} section
 * @param {string} selection Names with commas between them, where `*` stands for any text.
 */
function isSelected(section, selection) {
  const { escapeRegExp } = require('#web/intrinsics.js').recent;
  const patterns = selection.split(',').map((name) => name.split('*').map(escapeRegExp).join('.*'));
  return selection !== '' && new RegExp(`^(?:${patterns.join('|')})$`, 'i').test(section);
}

/**
 * @param {string} section
 * @param {(logger: (...args: unknown[]) => void) => void} [onFirstUse]
 */
function debuglog(section, onFirstUse) {
  const enabled = isSelected(section, process.env.NODE_DEBUG ?? '');
  /** @param {...unknown} args */
  function logger(...args) {
    const announce = onFirstUse;
    onFirstUse = undefined;
    if (typeof announce === 'function') announce(logger);
    if (enabled) process.stderr.write(`${section.toUpperCase()} ${process.pid}: ${format(...args)}\n`);
  }
  return Object.defineProperty(logger, 'enabled', { get: () => enabled, enumerable: true, configurable: true });
}

/** @param {number | object} [frameCount] Or options, which change nothing where no code is transformed. */
function getCallSites(frameCount = 10) {
  const count = typeof frameCount === 'object' ? 10 : frameCount;
  validateInteger(count, 'frameCount', 1, 200);
  return require('../internal/call-sites.js')
    .callSites(count)
    .map((site) => ({
      __proto__: null,
      functionName: site.getFunctionName() ?? '',
      scriptName: site.getFileName(),
      lineNumber: site.getLineNumber(),
      columnNumber: site.getColumnNumber(),
      column: site.getColumnNumber(),
    }));
}

module.exports = { debuglog, deprecate, getCallSites };
