'use strict';
// Stand-ins for the parts of Node that we lack. Packages import far more than they call, so a stand-in can be imported,
// passed around and extended; only using it is an error.

const { unsupported } = require('#web/runtime.native');

const ADVICE = 'replace it with a stand-in, or keep the code that uses it out of this run';

/**
 * Programs test these members without calling them, so they need real values: those of one process with no debugger.
 * @type {Record<string, object>}
 */
const FLAGS = {
  cluster: { isMaster: true, isPrimary: true, isWorker: false },
  inspector: { url: () => undefined },
  'inspector/promises': { url: () => undefined },
};

/**
 * @param {string} moduleName
 * @param {string} name
 * @returns {() => never}
 */
function absentFunction(moduleName, name) {
  function absent() {
    return unsupported(`${name} of node:${moduleName}`, ADVICE);
  }
  return Object.defineProperty(absent, 'name', { value: name });
}

/**
 * @param {string} moduleName
 * @param {string[]} names
 */
function absentFunctions(moduleName, names) {
  return Object.fromEntries(names.map((name) => [name, absentFunction(moduleName, name)]));
}

/**
 * @param {string} moduleName
 * @param {string} name
 * @returns {object}
 */
function absentData(moduleName, name) {
  const refuse = absentFunction(moduleName, name);
  // Packages destructure `constants` as they load, long before they use any.
  /** @type {(target: object, key: string | symbol) => object} */
  const get = name === 'constants' ? (_, key) => absentData(moduleName, `${name}.${String(key)}`) : refuse;
  return new Proxy({}, { get, set: refuse, has: refuse, ownKeys: refuse, getOwnPropertyDescriptor: refuse });
}

/**
 * A stand-in for each member that the module has in Node.
 * @param {string} moduleName
 * @returns {Record<string, unknown>}
 */
function absentModule(moduleName) {
  const { members } = require('./builtin-members.js');
  const { functions, data } = members[moduleName] ?? {};
  const dataMembers = data?.split(/\s+/).map((name) => [name, absentData(moduleName, name)]);
  return Object.assign(
    absentFunctions(moduleName, functions?.split(/\s+/) ?? []),
    Object.fromEntries(dataMembers ?? []),
    FLAGS[moduleName],
  );
}

module.exports = { absentFunctions, absentModule };
