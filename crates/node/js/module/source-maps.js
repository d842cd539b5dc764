'use strict';
// The support for source maps that a program can turn on.

const { validateBoolean, validateObject } = require('../internal/validate.js');

/** @type {Readonly<{ __proto__: null, enabled: boolean, nodeModules: boolean, generatedCode: boolean }>} */
let support = Object.freeze({ __proto__: null, enabled: false, nodeModules: false, generatedCode: false });

/**
 * @param {boolean} enabled
 * @param {{ nodeModules?: boolean, generatedCode?: boolean }} [options]
 */
function setSourceMapsSupport(enabled, options = {}) {
  validateBoolean(enabled, 'enabled');
  validateObject(options, 'options');
  const { nodeModules = false, generatedCode = false } = options;
  validateBoolean(nodeModules, 'options.nodeModules');
  validateBoolean(generatedCode, 'options.generatedCode');
  support = Object.freeze({ __proto__: null, enabled, nodeModules, generatedCode });
}

module.exports = { findSourceMap: () => undefined, getSourceMapsSupport: () => support, setSourceMapsSupport };
