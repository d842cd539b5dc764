'use strict';
// Compares values with the snapshots that Node has written. It writes none.

const { codedError } = require('../internal/errors.js');

/** @typedef {{ serializers?: ((value: any) => unknown)[] }} Options */

/** @type {NonNullable<Options['serializers']>} */
let usualSerializers = [(value) => JSON.stringify(value, null, 2)];
/** @param {string} path */
let resolvePath = (path) => `${path}.snapshot`;
/** @type {Map<string, number>} */
const counts = new Map();

const settings = {
  /** @param {typeof usualSerializers} serializers */
  setDefaultSnapshotSerializers: (serializers) => void (usualSerializers = [...serializers]),
  /** @param {typeof resolvePath} resolve */
  setResolveSnapshotPath: (resolve) => void (resolvePath = resolve),
};

/** @param {unknown} value @param {Options} [options] */
const serialize = (value, options) =>
  `${(options?.serializers ?? usualSerializers).reduce((last, next) => next(last), value)}`;

/** @param {string} problem */
const missing = (problem) =>
  codedError(Error, 'ERR_INVALID_STATE', `Invalid state: ${problem} Make it with node --test --test-update-snapshots.`);

/** @param {string} path */
function read(path) {
  const fs = /** @type {any} */ (require('../fs.js'));
  if (!fs.existsSync(path)) throw missing(`Cannot read snapshot file '${path}'.`);
  return fs.readFileSync(path, 'utf8');
}

/** @param {{ fullName: string, filePath: string }} context */
function assertionsFor(context) {
  const { strictEqual } = /** @type {any} */ (require('../assert.js'));
  return {
    /** @param {unknown} value @param {Options} [options] */
    snapshot(value, options) {
      const count = (counts.get(context.fullName) ?? 0) + 1;
      counts.set(context.fullName, count);
      const [path, id, kept] = [resolvePath(context.filePath), `${context.fullName} ${count}`, Object.create(null)];
      new Function('exports', read(path))(kept);
      if (!(id in kept)) throw missing(`Snapshot '${id}' not found in '${path}'.`);
      strictEqual(`\n${serialize(value, options)}\n`, kept[id]);
    },
    /** @param {unknown} value @param {string} path @param {Options} [options] */
    fileSnapshot: (value, path, options) => strictEqual(serialize(value, options), read(path)),
  };
}

module.exports = { assertionsFor, settings };
