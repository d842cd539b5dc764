'use strict';

const { validateBoolean } = require('../internal/validate.js');
const { isStream } = require('./status.js');

/** @import { AnyStream, FinishedOptions } from './types.js' */

/** @param {AnyStream} stream @param {FinishedOptions | null} [options] @returns {Promise<void>} */
function finished(stream, options) {
  if (options?.cleanup) validateBoolean(options.cleanup, 'cleanup');
  return new Promise((resolve, reject) => {
    const unwatch = require('./finished.js').finished(stream, options, (error) => {
      if (options?.cleanup) unwatch();
      if (error) reject(error);
      else resolve();
    });
  });
}

/** @param {unknown[]} stages With options last, if there are any. */
function pipeline(...stages) {
  const { isIterable, runPipeline } = require('./pipeline.js');
  return new Promise((resolve, reject) => {
    const last = stages.at(-1);
    const options =
      typeof last === 'object' &&
      last !== null &&
      !isStream(last) &&
      !isIterable(last) &&
      !('getWriter' in last || 'readable' in last)
        ? last
        : undefined;
    runPipeline(
      options ? stages.slice(0, -1) : stages,
      (error, value) => (error ? reject(error) : resolve(value)),
      options,
    );
  });
}

module.exports = { finished, pipeline };
