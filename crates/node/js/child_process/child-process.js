'use strict';
// `ChildProcess`, and the two functions that give one with no callback.

const { publishTo } = require('../diagnostics_channel/channel.js');
const EventEmitter = require('../events.js');
const { toPath } = require('../fs/arguments.js');
const { AbortError, codedError } = require('../internal/errors.js');
const processObject = require('../internal/process-object.js');
const validate = require('../internal/validate.js');
const { Socket } = require('../net/socket.js');
const { defineClass } = require('../stream/base.js');
const { nextTick } = require('../ticks.native');
const { clearTimeout, setTimeout } = /** @type {any} */ (require('../timers.js'));
const { ProcessHandle, spawnError } = require('./launch.js');
const { refuseNullBytes, signalName, signalNumber, spawnOptions } = require('./options.js');
const { slotsOf, threeOf } = require('./stdio.js');

/** @import { Options } from './options.js' */
/** @import { Slot } from './stdio.js' */
/** @typedef {import('../events/types.js').EventEmitter & Record<string, any>} Child */

/** These come as an `error` event. Any other failure is thrown. */
const LATE_FAILURES = ['EACCES', 'EAGAIN', 'EMFILE', 'ENFILE', 'ENOENT'];

/** The sockets that a child has been given, which their first owner must not drain. @type {WeakSet<object>} */
const handedOn = new WeakSet();

/** @this {Child} */
function ChildProcess() {
  Reflect.apply(EventEmitter, this, []);
  const idle = { connected: false, signalCode: null, exitCode: null, killed: false, spawnfile: null };
  Object.assign(this, { _closesNeeded: 1, _closesGot: 0 }, idle, { _handle: new ProcessHandle() });
  publishTo('child_process', { process: this });
}

/** `close` follows the exit, and the end of each pipe that the child writes to. @param {Child} child */
function noteClose(child) {
  if (++child._closesGot === child._closesNeeded) child.emit('close', child.exitCode, child.signalCode);
}

/** @param {Child} child @param {number | null} code @param {string | null} signal @param {Error} [error] */
function finish(child, code, signal, error) {
  [child.exitCode, child.signalCode] = [code, signal];
  child.stdin?.destroy();
  child._handle.close();
  child._handle = null;
  if (error) for (const stream of child.stdio) stream?.push(null);
  if (error) child.emit('error', error);
  else child.emit('exit', code, signal);
  // Output that nothing reads would hold `close` back.
  nextTick(() =>
    child.stdio.forEach((/** @type {any} */ each) => each?.readable && !handedOn.has(each) && each.resume()),
  );
  noteClose(child);
}

/** @param {Child} child @param {Slot} slot @param {number} fd */
function streamOf(child, { handle, isChannel, stream }, fd) {
  if (stream) {
    stream._handle?.setReading(false);
    stream.pause();
    stream._readableState.reading = false;
    handedOn.add(stream);
  }
  if (handle && (isChannel || fd > 0)) child._closesNeeded++;
  if (!handle || isChannel) return null;
  const socket = new Socket({ handle, readable: fd > 0 });
  if (fd > 0) socket.on('close', () => noteClose(child));
  return socket;
}

/** @type {ThisType<Child> & Record<string | symbol, unknown>} */
const members = {
  /** @param {Options} options */
  spawn(options) {
    validate.validateObject(options, 'options');
    const slots = slotsOf(options.stdio || 'pipe', false);
    validate.validateOneOf(options.serialization, 'options.serialization', [undefined, 'json', 'advanced']);
    const { serialization = 'json' } = options;
    const channelFd = slots.findIndex(({ isChannel }) => isChannel);
    if (channelFd >= 0) {
      validate.validateArray((options.envPairs ??= []), 'options.envPairs');
      options.envPairs.push(`NODE_CHANNEL_FD=${channelFd}`, `NODE_CHANNEL_SERIALIZATION_MODE=${serialization}`);
    }
    validate.validateString(options.file, 'options.file');
    if (options.args !== undefined) validate.validateArray(options.args, 'options.args');
    [this.spawnfile, this.spawnargs] = [options.file, options.args ?? []];

    publishTo('tracing:child_process.spawn:start', { process: this, options });
    const failure = this._handle.spawn(options, slots);
    const error = failure && spawnError(failure, 'spawn');
    publishTo(`tracing:child_process.spawn:${error ? 'error' : 'end'}`, { process: this, ...(error && { error }) });
    if (failure && !LATE_FAILURES.includes(failure.code)) {
      for (const { handle } of [...slots, { handle: this._handle }]) handle?.close();
      this._handle = null;
      throw error;
    }
    if (failure) nextTick(() => finish(this, failure.errno, null, spawnError(failure, 'spawn', options)));
    else nextTick(() => this.emit('spawn'));
    this._handle.onExit = (/** @type {[number?, number?]} */ [code, signal]) =>
      finish(this, code ?? null, signal ? (signalName(signal) ?? null) : null);
    this.pid = this._handle.pid;
    const stdio = slots.map((slot, fd) => streamOf(this, slot, fd));
    Object.assign(this, { stdin: stdio[0], stdout: stdio[1], stderr: stdio[2], stdio });
    const channel = slots[channelFd]?.handle;
    if (channel) require('./channel.js').openChannel(this, channel, serialization, () => noteClose(this));
    return failure?.errno ?? 0;
  },

  /** @param {string | number} [signal] */
  kill(signal = 'SIGTERM') {
    const number = signal === 0 ? 0 : signalNumber(signal);
    if (!this._handle) return false;
    const [code, errno] = this._handle.kill(number) ?? [];
    if (!code) return (this.killed = true);
    if (code !== 'ESRCH') this.emit('error', spawnError({ code, errno }, 'kill'));
    return false;
  },

  ref() {
    this._handle?.setReferenced(true);
  },

  unref() {
    this._handle?.setReferenced(false);
  },

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  },
};
defineClass(ChildProcess, EventEmitter, members);

/** @param {unknown} file @param {unknown} [args] @param {unknown} [given] @returns {Child} */
function spawn(file, args, given) {
  const options = spawnOptions(file, args, given);
  const { signal, timeout } = options;
  if (signal !== undefined) validate.validateAbortSignal(signal, 'options.signal');
  /** @type {Child} */
  const child = Reflect.construct(ChildProcess, []);
  child.spawn(options);
  const kill = () => child.kill(options.killSignal ?? undefined);
  if (timeout > 0) {
    const timer = setTimeout(kill, timeout);
    child.once('close', () => clearTimeout(timer));
  }
  const abort = () => kill() && child.emit('error', new AbortError(undefined, { cause: signal.reason }));
  if (signal?.aborted) nextTick(abort);
  else if (signal) child.once('exit', require('../events/targets.js').subscribe(signal, 'abort', abort, true));
  return child;
}

/** The flags of this process, without the code that it was given to run. */
function inheritedFlags() {
  /** @type {string[]} */
  const flags = processObject.get().execArgv;
  const isEval = (/** @type {string | undefined} */ flag) => /^(?:-e|-p|-pe|--eval|--print)$/.test(flag ?? '');
  return flags.filter((flag, index) => !isEval(flag) && !isEval(flags[index - 1]));
}

/** @param {unknown} modulePath @param {any} [args] @param {any} [given] */
function fork(modulePath, args, given) {
  const path = toPath(modulePath, 'modulePath');
  if (typeof args === 'object' && args !== null && !Array.isArray(args)) [args, given] = [[], args];
  validate.validateArray((args ??= []), 'args');
  if (given != null) validate.validateObject(given, 'options');
  /** @type {Options} */
  const options = { __proto__: null, ...given, shell: false };
  const [execPath, execArgv] = [options.execPath || processObject.get().execPath, options.execArgv || inheritedFlags()];
  refuseNullBytes(execPath, 'options.execPath');
  [...execArgv].forEach((flag, index) => refuseNullBytes(flag, `options.execArgv[${index}]`));
  if (!Array.isArray(options.stdio)) {
    const usual = options.silent ? 'pipe' : 'inherit';
    options.stdio = [...threeOf(typeof options.stdio === 'string' ? options.stdio : usual), 'ipc'];
  } else if (!options.stdio.includes('ipc')) {
    const message = "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
    throw codedError(Error, 'ERR_CHILD_PROCESS_IPC_REQUIRED', message);
  }
  return spawn(execPath, [...execArgv, path, ...args], options);
}

module.exports = { ChildProcess, fork, spawn };
