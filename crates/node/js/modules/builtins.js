'use strict';
// Node's built-in modules by name. To add one, write `js/NAME.js` and move its name to PRESENT.

const PRESENT = [
  '_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server assert assert/strict async_hooks',
  'buffer child_process console constants crypto dgram diagnostics_channel dns dns/promises domain events fs fs/promises http',
  'http2 https module net os path path/posix path/win32 perf_hooks process punycode querystring readline tls',
  'readline/promises stream stream/consumers stream/promises stream/web string_decoder sys test test/reporters timers timers/promises',
  'tty url util util/types v8 vm worker_threads zlib',
].flatMap((names) => names.split(' '));

const ABSENT = [
  '_tls_common _tls_wrap cluster ffi inspector inspector/promises repl sea sqlite',
  'trace_events wasi',
].flatMap((names) => names.split(' '));

/** Without `node:`, these names mean packages. */
const PREFIX_ONLY = ['ffi', 'sea', 'sqlite', 'test', 'test/reporters'];

/** @type {Map<string, string>} From each way to ask for a module to its bare name. */
const names = new Map();
for (const name of [...PRESENT, ...ABSENT]) {
  names.set(`node:${name}`, name);
  if (!PREFIX_ONLY.includes(name)) names.set(name, name);
}

/** @type {Map<string, any>} */
const loaded = new Map();

/** @param {string} id */
const isBuiltin = (id) => names.has(id);

/**
 * @param {string} id
 * @returns {any} Undefined if Node has no such module.
 */
function getBuiltinModule(id) {
  const name = names.get(id);
  if (name === undefined) return void require('../internal/validate.js').validateString(id, 'id');
  let exports = loaded.get(name);
  if (exports === undefined) {
    exports = PRESENT.includes(name) ? require(`../${name}.js`) : require('./absent.js').absentModule(name);
    loaded.set(name, exports);
    // After loading the module, packages read `process.domain` to see whether a domain is active.
    if (name === 'domain') require('../internal/process-object.js').get().domain ??= null;
  }
  return exports;
}

/** @param {string} id */
function requireBuiltin(id) {
  const exports = getBuiltinModule(id);
  if (exports !== undefined) return exports;
  const { codedError } = require('../internal/errors.js');
  throw codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${id}`);
}

function listBuiltins() {
  const unprefixed = [...PRESENT, ...ABSENT].filter(isBuiltin).sort();
  return [...unprefixed, ...PREFIX_ONLY.map((name) => `node:${name}`)];
}

module.exports = { PRESENT, getBuiltinModule, isBuiltin, listBuiltins, requireBuiltin };
