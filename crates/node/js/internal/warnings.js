'use strict';

const { invalidArgType } = require('./errors.js');
const { nextTick } = require('../ticks.native');
const processObject = require('./process-object.js');
const { validateString } = require('./validate.js');

/** @typedef {Error & { code?: string, detail?: string }} Warning */
/** @typedef {{ type?: string, code?: string, detail?: string }} WarningOptions */

/**
 * @param {string | Warning} warning
 * @param {string | WarningOptions | Function} [typeOrOptions]
 * @param {string | Function} [codeOrConstructor]
 */
function emitWarning(warning, typeOrOptions, codeOrConstructor) {
  const hasOptions = typeof typeOrOptions === 'object' && typeOrOptions !== null && !Array.isArray(typeOrOptions);
  const [typeArgument, codeArgument] = [typeOrOptions, codeOrConstructor].map((each) =>
    typeof each === 'function' ? undefined : each,
  );
  const options = /** @type {WarningOptions} */ (
    hasOptions ? typeOrOptions : { type: typeArgument, code: codeArgument }
  );
  if (options.type !== undefined) validateString(options.type, 'type');
  if (options.code !== undefined) validateString(options.code, 'code');
  const error = typeof warning === 'string' ? newWarning(warning, options) : warning;
  if (!(error instanceof Error)) throw invalidArgType('warning', ['Error', 'string'], warning);

  const process = processObject.get();
  const isDeprecation = error.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  const isFatal = isDeprecation && process.throwDeprecation;
  nextTick(() => {
    if (isFatal) throw error;
    process.emit('warning', error);
  });
}

/** @param {string} message @param {WarningOptions} options */
function newWarning(message, { type, code, detail }) {
  /** @type {Warning} */
  const warning = Object.assign(new Error(message), { name: type || 'Warning' });
  if (code !== undefined) warning.code = code;
  if (typeof detail === 'string') warning.detail = detail;
  return warning;
}

/** @param {unknown} emitted @param {(text: string) => void} write */
function printWarning(emitted, write) {
  if (!(emitted instanceof Error)) return;
  const { code, detail } = /** @type {Warning} */ (emitted);
  const { warnings, disableWarning } = require('./options.js').options;
  if (require('./process-object.js').get().env.NODE_NO_WARNINGS === '1') return;
  if (!warnings || disableWarning.some((each) => each === code || each === emitted.name)) return;
  const summary = typeof emitted.toString === 'function' ? emitted.toString() : Error.prototype.toString.call(emitted);
  const text = `(node:${processObject.get().pid}) ${code ? `[${code}] ` : ''}${summary}\n`;
  write(typeof detail === 'string' ? `${text}${detail}\n` : text);
}

module.exports = { emitWarning, printWarning };
