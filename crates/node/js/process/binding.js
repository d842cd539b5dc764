'use strict';
// `process.binding`, the deprecated door to Node's C++. Packages use it for the few facts here; the rest is a named lack.

const { unsupported } = require('#web/runtime.native');
const { getBuiltinModule, listBuiltins } = require('../modules/builtins.js');

const ADVICE = 'replace the package that uses it with a stand-in';

const TYPE_CHECKS = `isArrayBuffer isAsyncFunction isDate isExternal isMap isMapIterator isNativeError isPromise isRegExp
  isSet isSetIterator isAnyArrayBuffer isArrayBufferView isDataView isTypedArray isUint8Array`;

const FILE_CALLS = `access close existsSync open openFileHandle read readFileUtf8 readBuffers fdatasync fsync rename
  ftruncate rmdir rmSync mkdir readdir internalModuleStat stat lstat fstat statfs link symlink readlink unlink writeBuffer
  writeBuffers writeString writeFileUtf8 realpath copyFile chmod fchmod chown fchown lchown utimes futimes lutimes mkdtemp
  StatWatcher FSReqCallback FileHandle`;

const ABSENT = `cares_wrap contextify fs_event_wrap icu inspector js_stream os pipe_wrap process_wrap stream_wrap tcp_wrap
  tls_wrap udp_wrap zlib`;

/**
 * @param {Record<string, unknown>} source
 * @param {string} names
 */
const pick = (source, names) => Object.fromEntries(names.split(/\s+/).map((name) => [name, source[name]]));

/**
 * @param {string} binding
 * @param {string} names
 */
function absentMembers(binding, names) {
  /** @param {string} name */
  const refuse = (name) =>
    function () {
      unsupported(`${name} of process.binding('${binding}')`, ADVICE);
    };
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, refuse(name)]));
}

/** Our `fs` does not go through this object, so a package that patches it, such as mock-fs, must not seem to succeed. */
function createFs() {
  const refuse = () => unsupported("Changing process.binding('fs')", ADVICE);
  return new Proxy(absentMembers('fs', FILE_CALLS), { set: refuse, defineProperty: refuse });
}

function createUv() {
  const codes = Object.entries(require('../os/constants.js').errno).map(([name, number]) => [
    `UV_${name}`,
    -Number(number),
  ]);
  return {
    errname: getBuiltinModule('util').getSystemErrorName,
    ...Object.fromEntries(codes),
    UV_EOF: -4095,
    ...absentMembers('uv', 'getErrorMap getErrorMessage'),
  };
}

/** @type {Record<string, () => object>} */
const BINDINGS = {
  buffer: () => ({
    ...pick(getBuiltinModule('buffer'), 'atob btoa isUtf8 isAscii kMaxLength kStringMaxLength'),
    compare: getBuiltinModule('buffer').Buffer.compare,
  }),
  config: () => ({ isDebugBuild: false, hasOpenSSL: true, hasIntl: true, noBrowserGlobals: false, bits: 64 }),
  constants: () =>
    Object.fromEntries(['os', 'fs', 'crypto', 'zlib'].map((name) => [name, getBuiltinModule(name).constants])),
  fs: createFs,
  // Only the names are of use: the values are the source of each module, which built-in code does not keep.
  natives: () => Object.fromEntries(listBuiltins().map((id) => [id.replace('node:', ''), ''])),
  spawn_sync: () => absentMembers('spawn_sync', 'spawn'),
  tty_wrap: () => ({ isTTY: getBuiltinModule('tty').isatty, ...absentMembers('tty_wrap', 'TTY') }),
  util: () => pick(getBuiltinModule('util/types'), TYPE_CHECKS),
  uv: createUv,
};

/** @type {Record<string, object>} */
const made = {};

/** @param {string} id */
function binding(id) {
  const name = String(id);
  if (Object.hasOwn(BINDINGS, name)) return (made[name] ??= BINDINGS[name]());
  if (ABSENT.split(/\s+/).includes(name)) unsupported(`process.binding('${name}')`, ADVICE);
  throw new Error(`No such module: ${name}`);
}

module.exports = { binding };
