'use strict';
// The `process` object. Facts about the machine are fixed, so that a run is the same everywhere.

const { defineLazy } = require('#web/globals.js');
const { now, unsupported } = require('#web/runtime.native');
const EventEmitter = require('./events.js');
const { nextTick } = require('./internal/next-tick.js');
const native = require('./process.native');
const { exit, status } = require('./process/lifecycle.js');

const VERSION = '26.10.0';
const EXEC_PATH = '/usr/bin/node';
/** The monotonic clock of a machine does not start with the process. */
const HRTIME_AT_START = 1000e9;

/** @type {import('./events/types.js').EventEmitter & Record<string, any>} */
const process = Reflect.construct(EventEmitter, [], class process extends EventEmitter {});

const nanoseconds = () => HRTIME_AT_START + Math.round(now() * 1000) * 1000;
const warnings = () => require('./internal/warnings.js');
const stdio = () => require('./process/stdio.js');

/** @param {[number, number]} [since] */
function hrtime(since) {
  if (since !== undefined) require('./internal/validate.js').validateArray(since, 'time');
  const time = nanoseconds() - (since ? since[0] * 1e9 + since[1] : 0);
  return [Math.floor(time / 1e9), time % 1e9];
}
hrtime.bigint = () => BigInt(nanoseconds());

/** @param {string} directory */
function chdir(directory) {
  require('./internal/validate.js').validateString(directory, 'directory');
  const failure = native.chdir(directory);
  if (!failure) return;
  const [code, errno, description] = failure;
  const error = new Error(`${code}: ${description}, chdir '${native.cwd()}' -> '${directory}'`);
  throw Object.assign(error, { errno, code, syscall: 'chdir', path: native.cwd(), dest: directory });
}

function memoryUsage() {
  const size = native.heapSize();
  return { rss: size, heapTotal: size, heapUsed: size, external: 0, arrayBuffers: 0 };
}
memoryUsage.rss = () => native.heapSize();

/** Whatever is put into it becomes a string. */
function createEnv() {
  return new Proxy(Object.fromEntries(native.environment()), { set: (env, name, value) => Reflect.set(env, name, `${value}`) });
}

function createArgv() {
  const [name, source] = native.entry();
  return [EXEC_PATH, ...(source === undefined ? [name] : []), ...native.args()];
}

Object.assign(process, {
  title: 'node',
  version: `v${VERSION}`,
  versions: { node: VERSION },
  release: { name: 'node' },
  arch: 'x64',
  platform: 'linux',
  pid: 4000,
  ppid: 1,
  argv0: 'node',
  execPath: EXEC_PATH,
  execArgv: [],
  features: {},
  config: { variables: {} },
  nextTick,
  exit,
  hrtime,
  chdir,
  memoryUsage,
  cwd: () => native.cwd(),
  uptime: () => now() / 1000,
  /** @param {number | string} [mask] */
  umask: (mask) => native.umask(typeof mask === 'string' ? Number.parseInt(mask, 8) : mask),
  /** @param {string} id */
  getBuiltinModule: (id) => require('./modules/builtins.js').getBuiltinModule(id),
  /** @type {typeof import('./internal/warnings.js').emitWarning} */
  emitWarning: (warning, type, code) => warnings().emitWarning(warning, type, code),
});
for (const name of ['abort', 'cpuUsage', 'dlopen', 'getActiveResourcesInfo', 'kill', 'resourceUsage']) {
  process[name] = () => unsupported(`process.${name}`, 'replace it with a stand-in');
}
defineLazy(process, 'argv', createArgv, true);
defineLazy(process, 'env', createEnv, true);
defineLazy(process, 'mainModule', () => require('./modules/commonjs.js').entry.module, true);
defineLazy(process, 'stdin', () => stdio().openInput(), true);
defineLazy(process, 'stdout', () => stdio().openOutput(1), true);
defineLazy(process, 'stderr', () => stdio().openOutput(2), true);
Object.defineProperties(process, {
  exitCode: {
    get: () => status.code,
    set(code) {
      status.setCode(code);
    },
    enumerable: true,
  },
  _exiting: { get: () => status.isExiting, enumerable: true },
  [Symbol.toStringTag]: { value: 'process' },
});
process.on('warning', (warning) => warnings().printWarning(warning));

module.exports = process;
