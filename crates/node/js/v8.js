'use strict';
// `node:v8`. The engine is not V8, so this has only what means the same in any engine.

const { defineLazy } = require('#web/globals.js');
const { collectGarbage, unsupported } = require('#web/runtime.native');
const { codedError } = require('./internal/errors.js');
const { validateString } = require('./internal/validate.js');
const { absentModule } = require('./modules/absent.js');
const { heapLimit, heapSize } = require('./process.native');
const { gcFlag } = require('./vm/gc.js');

function getHeapStatistics() {
  const [size, limit] = [heapSize(), heapLimit()];
  return {
    total_heap_size: size,
    total_heap_size_executable: 0,
    total_physical_size: size,
    total_available_size: Math.max(limit - size, 0),
    used_heap_size: size,
    heap_size_limit: limit,
    malloced_memory: 0,
    peak_malloced_memory: 0,
    does_zap_garbage: 0,
    number_of_native_contexts: 1,
    number_of_detached_contexts: 0,
    total_global_handles_size: 0,
    used_global_handles_size: 0,
    external_memory: 0,
    total_allocated_bytes: size,
  };
}

/** The heap is all one space. */
function getHeapSpaceStatistics() {
  const { used_heap_size: size, total_available_size: available } = getHeapStatistics();
  return [
    {
      space_name: 'old_space',
      space_size: size,
      space_used_size: size,
      space_available_size: available,
      physical_space_size: size,
    },
  ];
}

/**
 * Most flags tune V8's compilers and its collector, which a program cannot observe.
 * @param {string} flags
 */
function setFlagsFromString(flags) {
  validateString(flags, 'flags');
  for (const flag of flags.replaceAll('_', '-').split(/\s+/)) {
    if (/^--(no-?)?expose-gc$/.test(flag)) gcFlag.isSet = !flag.startsWith('--no');
    else if (/^--(allow-natives-syntax|expose-|harmony|js-)/.test(flag)) {
      unsupported(`V8's flag ${flag}`, 'keep the code that needs it out of this run');
    }
  }
}

/** Detectors of leaks call it for its full collection, and read nothing. */
function getHeapSnapshot() {
  collectGarbage();
  const { Readable } = /** @type {any} */ (require('./stream.js'));
  return new Readable({ read: () => unsupported('Reading a heap snapshot', 'take it in Node') });
}

function refuseSnapshotCallback() {
  throw codedError(
    Error,
    'ERR_NOT_BUILDING_SNAPSHOT',
    'Operation cannot be invoked when not building startup snapshot',
  );
}

module.exports = Object.assign(absentModule('v8'), {
  getHeapSnapshot,
  getHeapStatistics,
  getHeapSpaceStatistics,
  setFlagsFromString,
  /** No cached data is ever accepted, so any tag will do. */
  cachedDataVersionTag: () => 0,
  // As in Node when it collects no coverage.
  takeCoverage() {},
  stopCoverage() {},
  startupSnapshot: {
    addDeserializeCallback: refuseSnapshotCallback,
    addSerializeCallback: refuseSnapshotCallback,
    setDeserializeMainFunction: refuseSnapshotCallback,
    isBuildingSnapshot: () => 0,
  },
});
defineLazy(module.exports, 'promiseHooks', () => require('./async_hooks/promise-hooks.js'), true);
for (const name of [
  'Serializer',
  'DefaultSerializer',
  'Deserializer',
  'DefaultDeserializer',
  'serialize',
  'deserialize',
]) {
  defineLazy(module.exports, name, () => Reflect.get(require('./v8/serializers.js'), name), true);
}
