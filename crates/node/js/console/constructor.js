'use strict';
// `console.Console`: a console that writes to streams of the program's choice.

const { createConsole } = require('#web/console.js');
const { apply, construct } = require('#web/intrinsics.js');
const { codedError } = require('../internal/errors.js');
const { validateInteger, validateObject, validateOneOf } = require('../internal/validate.js');
const { emitWarning } = require('../internal/warnings.js');

/** @typedef {import('#web/console.js').ConsoleMethods} ConsoleMethods */
/**
 * @typedef {object} Output
 * @property {(text: string, done?: (error?: unknown) => void) => void} write
 * @property {(event: string, listener: () => void) => void} [once]
 * @property {(event: string) => number} [listenerCount]
 * @property {boolean} [isTTY]
 */

const METHOD_NAMES = [
  ['log', 'info', 'debug', 'warn', 'error', 'dir', 'time', 'timeEnd', 'timeLog', 'trace', 'assert', 'clear'],
  ['count', 'countReset', 'group', 'groupEnd', 'table', 'dirxml', 'groupCollapsed'],
].flat();

/** @type {WeakMap<object, ConsoleMethods>} */
const implementations = new WeakMap();

function ignore() {}

/**
 * A stream that fails, at once or later, must not crash the program that logs to it.
 * @param {Output} stream
 * @param {string} text
 */
function writeIgnoringErrors(stream, text) {
  try {
    stream.write(text, (error) => {
      if (error && stream.listenerCount?.('error') === 0) stream.once?.('error', ignore);
    });
  } catch {
    // The line is lost, as it would be on a closed terminal.
  }
}

/** @param {any[]} args One object of options, or `stdout, stderr, ignoreErrors`. */
function readOptions([first, ...rest]) {
  const given =
    !first || typeof first.write === 'function' ? { stdout: first, stderr: rest[0], ignoreErrors: rest[1] } : first;
  const { stdout, stderr = stdout, ignoreErrors = true, colorMode = 'auto', inspectOptions, groupIndentation } = given;
  /** @type {Record<import('#web/console.js').Channel, Output>} */
  const streams = { stdout, stderr };
  for (const [name, stream] of Object.entries(streams)) {
    if (typeof stream?.write === 'function') continue;
    throw codedError(
      TypeError,
      'ERR_CONSOLE_WRITABLE_STREAM',
      `Console expects a writable stream instance for ${name}`,
    );
  }
  validateOneOf(colorMode, 'colorMode', ['auto', true, false]);
  if (groupIndentation !== undefined) validateInteger(groupIndentation, 'groupIndentation', 0, 1000);
  if (inspectOptions !== undefined) validateObject(inspectOptions, 'options.inspectOptions');
  if (inspectOptions?.colors !== undefined && given.colorMode !== undefined) {
    const message = 'Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"';
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  return { streams, ignoreErrors, colorMode, inspectOptions, groupIndentation };
}

/**
 * A function rather than a class, since it may be called without `new`.
 * @this {ConsoleMethods}
 * @param {...unknown} args
 * @returns {ConsoleMethods | undefined}
 */
function Console(...args) {
  if (!new.target) return construct(/** @type {Function} */ (Console), args);
  const { streams, ignoreErrors, colorMode, inspectOptions, groupIndentation } = readOptions(args);
  const own = /** @type {Record<string, Output>} */ (/** @type {unknown} */ (this));
  for (const [name, value] of Object.entries(streams)) {
    Object.defineProperty(own, `_${name}`, { value, writable: true, configurable: true });
  }
  /** @type {(name: string) => (text: string) => void} */
  const writerTo = (name) => (text) => (ignoreErrors ? writeIgnoringErrors(own[name], text) : own[name].write(text));
  /** @type {import('#web/console.js').ConsoleSetup} */
  const setup = {
    flavour: 'node',
    stdout: writerTo('_stdout'),
    stderr: writerTo('_stderr'),
    warnOfLabel: (message) => emitWarning(message),
    inspectOptions: (channel) => ({
      colors: colorMode === 'auto' ? streams[channel].isTTY === true : colorMode,
      ...inspectOptions,
    }),
    groupIndentation,
  };
  implementations.set(this, createConsole(setup, this));
  // Each method is looked up on `this` and then bound, so that a subclass's methods work unbound too.
  for (const name of METHOD_NAMES) this[name] = Object.defineProperty(this[name].bind(this), 'name', { value: name });
}

for (const name of METHOD_NAMES) {
  /**
   * @this {object}
   * @param {...unknown} args
   */
  const method = function (...args) {
    return apply((implementations.get(this) ?? require('./global.js'))[name], this, args);
  };
  Object.assign(Console.prototype, { [name]: method });
}

Object.defineProperty(Console, Symbol.hasInstance, {
  value: (/** @type {object} */ object) => object === require('./global.js') || implementations.has(object),
});

module.exports = { Console };
