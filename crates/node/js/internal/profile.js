'use strict';
// The behaviours of the version of Node that was asked for. A heap serves one version only.

const native = require('../profile.native');

/** @type {Partial<Record<native.Behaviour, true>>} */
const profile = {};
for (const name of native.behaviours()) profile[name] = true;

module.exports = { profile };
