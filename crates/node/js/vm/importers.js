'use strict';
// `import()` in code that `vm` has compiled. Such code carries a number, which leads to its `importModuleDynamically`.

const { promiseThen } = require('#web/intrinsics.js');
const { kindOf } = require('#web/values.native');
const { codedError } = require('../internal/errors.js');
const { options } = require('../internal/options.js');
const { validateFunction } = require('../internal/validate.js');

/**
 * @typedef {Function | symbol | undefined} ImportOption
 * @typedef {import('#web/modules.native').ImportAttributes} Attributes
 * @typedef {(specifier: string, name: string | undefined, attributes: Attributes) => Promise<unknown>} Importer
 */

const USE_MAIN_CONTEXT_DEFAULT_LOADER = Symbol('vm_dynamic_import_main_context_default');

/** The namespace of each `vm.Module`, or else what keeps it from having one is thrown. @type {WeakMap<object, () => object>} */
const namespaces = new WeakMap();

/** @param {string} code @param {string} message @returns {Importer} */
const refusal = (code, message) => async () => {
  throw codedError(TypeError, code, message);
};

/** The number 0 is for the code of the module loader. */
const [NO_CALLBACK, NO_FLAG, DEFAULT_LOADER] = [1, 2, 3];

/** @type {Importer[]} */
const importers = [];
importers[NO_CALLBACK] = refusal(
  'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING',
  'A dynamic import callback was not specified.',
);
importers[NO_FLAG] = refusal(
  'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING_FLAG',
  'A dynamic import callback was invoked without --experimental-vm-modules',
);
importers[DEFAULT_LOADER] = (...request) => require('../modules/import.js').importDynamically(...request);

const notAModule = () => codedError(Error, 'ERR_VM_MODULE_NOT_MODULE', 'Provided module is not an instance of Module');

/** @param {() => any} ask */
async function namespaceFrom(ask) {
  const answer = await ask();
  if (kindOf(answer) === 'Module') return answer;
  const namespace = namespaces.get(answer);
  if (namespace === undefined) throw notAModule();
  return namespace();
}

/**
 * Gives the number to compile code with.
 * @param {ImportOption} option
 * @param {() => object} referrer What the callback is told has asked: a script, a function, a module or a context.
 */
function registerImporter(option, referrer) {
  if (option === undefined) return NO_CALLBACK;
  if (option === USE_MAIN_CONTEXT_DEFAULT_LOADER) return DEFAULT_LOADER;
  validateFunction(option, 'options.importModuleDynamically');
  if (!options.vmModules) return NO_FLAG;
  const callback = /** @type {Function} */ (option);
  // Node has two async functions and a `then` here, and a program can count their microtasks.
  /** @type {Importer} */
  const importer = async (specifier, _name, attributes) =>
    namespaceFrom(() => callback(specifier, referrer(), attributes, 'evaluation'));
  return importers.push((...request) => promiseThen(importer(...request))) - 1;
}

/** @type {Parameters<typeof import('#web/modules.native').setDynamicImport>[0]} */
const importFor = (specifier, name, attributes, referrer) => importers[referrer](specifier, name, attributes);

module.exports = { USE_MAIN_CONTEXT_DEFAULT_LOADER, importFor, namespaces, notAModule, registerImporter };
