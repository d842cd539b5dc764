'use strict';
// Source text as CommonJS, as an ES module or as JSON.

const { compileFunction, compileModule } = require('#web/runtime.native');

const { parse } = JSON;

const PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];

/**
 * @param {string} path
 * @param {string} source
 */
const compileCommonJs = (path, source) => compileFunction(path, source, PARAMETERS);

/**
 * Compiles a file whose name does not give its format: as CommonJS if it can be, and otherwise as an ES module.
 * @param {string} path
 * @param {string} source
 * @param {string} [url]
 */
function compileAmbiguous(path, source, url, parameters = PARAMETERS) {
  try {
    return { wrapper: compileFunction(path, source, parameters) };
  } catch (scriptError) {
    try {
      return { compiled: compileModule(url ?? require('./resolve.native').fileUrlOf(path), source) };
    } catch (moduleError) {
      // It is neither, so report the mistake rather than the first `import`.
      throw /^\s*(?:export\b|import\b\s*[^\s(])/m.test(source) ? moduleError : scriptError;
    }
  }
}

/**
 * @param {string} name
 * @param {string} source
 * @returns {unknown}
 */
function parseJson(name, source) {
  try {
    return parse(source);
  } catch (error) {
    error.message = `${name}: ${error.message}`;
    throw error;
  }
}

module.exports = { compileAmbiguous, compileCommonJs, parseJson };
