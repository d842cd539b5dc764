'use strict';
// The `process` object. Facts about the machine are fixed, so that a run is the same everywhere.

const { defineLazy } = require('#web/globals.js');
const { now, unsupported, write } = require('#web/runtime.native');
const EventEmitter = require('./events.js');
const { nextTick } = require('./ticks.native');
const native = require('./process.native');
const { exit, fatalException, hooks, status } = require('./process/lifecycle.js');

const [VERSION, modules, undici, v8] = require('./profile.native').versions();
const EXEC_PATH = '/usr/bin/node';
/** The monotonic clock of a machine does not start with the process. */
const HRTIME_AT_START = 1000e9;

/** Not a class, since Jest copies `process` by calling each constructor on its chain of prototypes. */
const Process = function process() {};
Object.setPrototypeOf(Process.prototype, EventEmitter.prototype);

/** @type {import('./events/types.js').EventEmitter & Record<string, any>} */
const process = Reflect.construct(EventEmitter, [], Process);

const nanoseconds = () => HRTIME_AT_START + Math.round(now() * 1000) * 1000;
const warnings = () => require('./internal/warnings.js');
const identity = () => require('./fs.native').identity();
const signals = () => require('./process/signals.js');
const sourceMaps = () => require('./module/source-maps.js');
const stdio = () => require('./process/stdio.js');

/** @param {[number, number]} [since] */
function hrtime(since) {
  if (since !== undefined) require('./internal/validate.js').validateArray(since, 'time');
  if (since && since.length !== 2) throw require('./internal/errors.js').outOfRange('time', '2', since.length);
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

/** All elapsed time counts as user time. @param {{ user: number, system: number }} [since] */
const cpuUsage = (since) => ({ user: Math.round(now() * 1000) - (since?.user ?? 0), system: 0 });

/** @param {((error: unknown) => void) | null} callback */
function setUncaughtExceptionCaptureCallback(callback) {
  const { codedError, invalidArgType } = require('./internal/errors.js');
  if (callback !== null && typeof callback !== 'function') throw invalidArgType('fn', ['Function', 'null'], callback);
  if (callback && hooks.capture) {
    const message = '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active';
    throw codedError(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
  }
  hooks.capture = callback ?? undefined;
}

function memoryUsage() {
  const size = native.heapSize();
  return { rss: size, heapTotal: size, heapUsed: size, external: 0, arrayBuffers: 0 };
}
memoryUsage.rss = () => native.heapSize();

/** What the simulation does not count is 0, as on a system that does not report it. */
function resourceUsage() {
  const uncounted = `sharedMemorySize unsharedDataSize unsharedStackSize minorPageFault majorPageFault swappedOut fsRead
    fsWrite ipcSent ipcReceived signalsCount voluntaryContextSwitches involuntaryContextSwitches`;
  const zeros = Object.fromEntries(uncounted.split(/\s+/).map((name) => [name, 0]));
  return { userCPUTime: cpuUsage().user, systemCPUTime: 0, maxRSS: native.heapSize() / 1024, ...zeros };
}

/** Whatever is put into it becomes a string. A worker has a copy, whose `TZ` does not move the time zone. */
function createEnv() {
  const variables = Object.fromEntries(native.environment());
  /** @param {string | symbol} name @param {boolean} isDone */
  const changed = (name, isDone) => {
    const isMain = () => require('./worker/threads.native').threadId() === 0;
    if (name === 'TZ' && isMain()) native.setZoneVariable(variables.TZ);
    if (name === 'UV_THREADPOOL_SIZE' && isMain()) native.setPoolSize(variables[name]);
    return isDone;
  };
  const env = new Proxy(variables, {
    set: (target, name, value) => changed(name, Reflect.set(target, name, `${value}`)),
    defineProperty(target, name, { value, configurable, writable, enumerable, get, set }) {
      if (configurable && writable && enumerable) return changed(name, Reflect.set(target, name, `${value}`));
      const rule =
        get || set
          ? 'does not accept an accessor(getter/setter) descriptor'
          : 'only accepts a configurable, writable, and enumerable data descriptor';
      throw require('./internal/errors.js').codedError(
        TypeError,
        'ERR_INVALID_OBJECT_DEFINE_PROPERTY',
        `'process.env' ${rule}`,
      );
    },
    deleteProperty: (target, name) => changed(name, Reflect.deleteProperty(target, name)),
  });
  return (require('#web/host.js').env = env);
}

function createArgv() {
  const [name, source] = native.entry();
  return [EXEC_PATH, ...(source === undefined ? [name] : []), ...native.args()];
}

Object.assign(process, {
  title: 'node',
  version: `v${VERSION}`,
  versions: {
    node: VERSION,
    icu: '78.3',
    modules,
    napi: '10',
    openssl: '3.5.8',
    undici,
    unicode: '17.0',
    uv: '1.52.1',
    v8,
  },
  release: { name: 'node' },
  arch: 'x64',
  platform: 'linux',
  argv0: 'node',
  execPath: EXEC_PATH,
  features: { debug: false, uv: true, ipv6: true, require_module: true, typescript: 'strip' },
  config: { variables: {} },
  allowedNodeEnvironmentFlags: new Set(),
  debugPort: 9229,
  nextTick,
  cpuUsage,
  _fatalException: fatalException,
  setUncaughtExceptionCaptureCallback,
  hasUncaughtExceptionCaptureCallback: () => hooks.capture !== undefined,
  getActiveResourcesInfo: () => native.activeResources(),
  /** @param {number} code */
  reallyExit: (code) => native.exit(code | 0),
  /** @param {number} pid @param {string | number} [signal] */
  kill: (pid, signal) => signals().kill(pid, signal),
  /** @param {any} target */
  ref: (target) => void (target?.[Symbol.for('nodejs.ref')] ?? target?.ref)?.call(target),
  /** @param {any} target */
  unref: (target) => void (target?.[Symbol.for('nodejs.unref')] ?? target?.unref)?.call(target),
  /** @param {string} id */
  binding: (id) => require('./process/binding.js').binding(id),
  /** @param {boolean} enabled */
  setSourceMapsEnabled: (enabled) =>
    sourceMaps().setSourceMapsSupport(enabled, { nodeModules: enabled, generatedCode: enabled }),
  /** @param {...unknown} args */
  _rawDebug: (...args) => write(2, `${require('#web/inspect/format.js').format(...args)}\n`),
  resourceUsage,
  threadCpuUsage: cpuUsage,
  availableMemory: () => require('./os.js').freemem(),
  constrainedMemory: () => 0,
  getgroups: () => [identity()[1]],
  getuid: () => identity()[0],
  geteuid: () => identity()[0],
  getgid: () => identity()[1],
  getegid: () => identity()[1],
  /** @param {string} [path] */
  loadEnvFile(path = '.env') {
    const variables = require('./util/parse-env.js').parseEnv(require('./fs.js').readFileSync(path, 'utf8'));
    for (const [name, value] of Object.entries(variables)) process.env[name] ??= value;
  },
  exit,
  hrtime,
  chdir,
  memoryUsage,
  openStdin: () => process.stdin.resume(),
  cwd: () => native.cwd(),
  uptime: () => now() / 1000,
  /** @param {number | string} [mask] */
  umask: (mask) => native.umask(typeof mask === 'string' ? Number.parseInt(mask, 8) : mask),
  /** @param {string} id */
  getBuiltinModule: (id) => require('./modules/builtins.js').getBuiltinModule(id),
  /** @type {typeof import('./internal/warnings.js').emitWarning} */
  emitWarning: (warning, type, code) => warnings().emitWarning(warning, type, code),
});
for (const name of ['abort', 'dlopen', 'execve', 'setgid', 'setuid']) {
  process[name] = () => unsupported(`process.${name}`, 'replace it with a stand-in');
}
defineLazy(process, 'pid', native.pid, true);
defineLazy(process, 'ppid', native.parentPid, true);
defineLazy(process, 'argv', createArgv, true);
defineLazy(process, 'execArgv', native.nodeFlags, true);
defineLazy(process, 'env', createEnv, true);
defineLazy(process, 'mainModule', () => require('./modules/commonjs.js').entry.module, true);
// These stay getters, so that a deep copy of `process`, such as Jest's, has the same streams.
for (const [fd, name] of ['stdin', 'stdout', 'stderr'].entries()) {
  /** @type {unknown} */
  let stream;
  const get = () => (stream ??= fd === 0 ? stdio().openInput() : stdio().openOutput(/** @type {1 | 2} */ (fd)));
  Object.defineProperty(process, name, { get, enumerable: true, configurable: true });
}
Object.defineProperties(process, {
  exitCode: {
    get: () => status.code,
    set(code) {
      status.setCode(code);
    },
    enumerable: true,
  },
  sourceMapsEnabled: { get: () => sourceMaps().getSourceMapsSupport().enabled, enumerable: true, configurable: true },
  _exiting: {
    get: () => status.isExiting,
    set(isExiting) {
      status.isExiting = isExiting;
    },
    enumerable: true,
  },
  [Symbol.toStringTag]: { value: 'process', writable: true },
});
process.on('warning', (warning) => warnings().printWarning(warning, stdio().writeError));
for (const [event, isAdded] of Object.entries({ newListener: true, removeListener: false })) {
  process.on(event, (name) => String(name).startsWith('SIG') && signals().noteListener(name, isAdded));
}

module.exports = process;
