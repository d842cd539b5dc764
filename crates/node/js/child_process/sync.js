'use strict';
// The functions that block until a child has ended. They serve its pipes themselves, since the loop does not turn.

const { peekNow } = require('#web/runtime.native');
const { Buffer } = require('../buffer.js');
const { block } = require('../child_process.native');
const { invalidArgType } = require('../internal/errors.js');
const processObject = require('../internal/process-object.js');
const { validateNumber } = require('../internal/validate.js');
const net = require('../net.native');
const { ProcessHandle, spawnError } = require('./launch.js');
const { MAX_BUFFER, execFileArguments, shellOptions, signalName, signalNumber, spawnOptions } = require('./options.js');
const { slotsOf } = require('./stdio.js');

/** @import { Connection } from '../net/handles.js' */
/** @import { Failure } from './launch.js' */
/** @import { Options } from './options.js' */

const READ_SIZE = 64 * 1024;
const TIMED_OUT = { code: 'ETIMEDOUT', errno: -110 };
const OVERFLOWED = { code: 'ENOBUFS', errno: -105 };

/** Our end of one pipe. */
class Pipe {
  /** @type {Uint8Array[]} */
  chunks = [];
  isOpen = true;
  #handle;
  #unsent;

  /** @param {Connection} handle @param {Uint8Array | undefined} input Only standard input has one. */
  constructor(handle, input) {
    this.#handle = handle;
    this.#unsent = input;
  }

  get isReady() {
    return this.isOpen && net.readiness(this.#handle.id)[this.#unsent ? 1 : 0];
  }

  /** Does all that needs no waiting. @returns {number | Failure} How many bytes it has read. */
  serve() {
    if (!this.isOpen) return 0;
    return this.#unsent ? (this.#write(this.#unsent) ?? 0) : this.#read();
  }

  /** @param {Uint8Array} bytes */
  #write(bytes) {
    const taken = bytes.length > 0 ? net.write(this.#handle.id, bytes) : 0;
    if (typeof taken === 'number' && taken < bytes.length) this.#unsent = bytes.subarray(taken);
    else this.close();
    return typeof taken === 'number' ? undefined : taken;
  }

  #read() {
    let size = 0;
    for (let received; this.isOpen && size <= MAX_BUFFER && (received = net.read(this.#handle.id, READ_SIZE));) {
      if (received instanceof Uint8Array && received.length > 0)
        size += this.chunks[this.chunks.push(received) - 1].length;
      else this.close();
    }
    return size;
  }

  close() {
    if (this.isOpen) this.#handle.close();
    this.isOpen = false;
  }
}

/** @param {Options} options */
function inputOf({ input, encoding }) {
  if (!input) return new Uint8Array();
  if (typeof input === 'string') return Buffer.from(input, encoding === 'buffer' ? undefined : encoding);
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  throw invalidArgType('options.stdio[0]', ['Buffer', 'TypedArray', 'DataView', 'string'], input);
}

/**
 * @param {ProcessHandle} handle @param {Pipe[]} pipes @param {Options} options
 * @returns {[status: import('../child_process.native').Status, failure: Failure | undefined]}
 */
function awaitEnd(handle, pipes, { timeout, killSignal, maxBuffer = MAX_BUFFER }) {
  let [deadline, room] = [timeout > 0 ? peekNow() + timeout : undefined, maxBuffer ?? Infinity];
  /** @type {Failure | undefined} */
  let failure;
  /** @type {import('../child_process.native').Status | undefined} */
  let status;
  /** @param {Failure} reason */
  function giveUp(reason) {
    [failure, deadline] = [failure ?? reason, undefined];
    if (!status) handle.kill(signalNumber(killSignal ?? 'SIGTERM'));
    for (const pipe of pipes) pipe.close();
  }
  for (;;) {
    const roomBefore = room;
    for (const served of pipes.map((pipe) => pipe.serve())) {
      if (typeof served !== 'number') failure ??= served;
      else room -= served;
    }
    if (room < 0 && roomBefore >= 0) giveUp(OVERFLOWED);
    status ??= handle.takeStatus();
    if (status && !pipes.some(({ isOpen }) => isOpen)) return [status, failure];
    // A system call lets other processes run, so what they have sent meanwhile would wake nothing.
    if (pipes.some((pipe) => pipe.isReady)) continue;
    if (block(deadline === undefined ? undefined : Math.max(deadline - peekNow(), 0))) giveUp(TIMED_OUT);
  }
}

/** @param {unknown} file @param {unknown} [args] @param {unknown} [given] */
function spawnSync(file, args, given) {
  const options = spawnOptions(file, args, given);
  if (options.maxBuffer != null) validateNumber(options.maxBuffer, 'options.maxBuffer', 0);
  const [slots, input] = [slotsOf(options.stdio || 'pipe', true), inputOf(options)];
  const handle = new ProcessHandle();
  const refusal = handle.spawn(options, slots);
  const pipes = slots.map((slot, fd) => slot.handle && new Pipe(slot.handle, fd === 0 ? input : undefined));
  const open = pipes.filter((pipe) => pipe !== undefined);
  const [[code, signal], failure] = refusal ? [[], refusal] : awaitEnd(handle, open, options);
  for (const each of [...open, handle]) each.close();

  const { encoding } = options;
  /** @param {Pipe | undefined} pipe @param {number} fd */
  function outputOf(pipe, fd) {
    const bytes = pipe && fd > 0 ? Buffer.concat(pipe.chunks) : null;
    return bytes && encoding && encoding !== 'buffer' ? bytes.toString(encoding) : bytes;
  }
  const output = refusal ? null : pipes.map(outputOf);
  return {
    ...(failure && { error: spawnError(failure, 'spawnSync', options) }),
    status: code ?? null,
    signal: signal ? signalName(signal) : null,
    output,
    pid: handle.pid ?? 0,
    stdout: output?.[1],
    stderr: output?.[2],
  };
}

/** @param {unknown} file @param {unknown[]} args @param {Options} options @param {string} command */
function outputOrThrow(file, args, options, command) {
  const result = spawnSync(file, args, options);
  if (!options.stdio && result.stderr?.length) processObject.get().stderr.write(result.stderr);
  if (!result.error && result.status === 0) return result.stdout;
  const said = result.stderr?.length ? `\n${result.stderr}` : '';
  throw Object.assign(result.error ?? new Error(`Command failed: ${command}${said}`), result);
}

/** @param {unknown} file @param {...unknown} rest */
function execFileSync(file, ...rest) {
  const [args, options] = execFileArguments(rest);
  return outputOrThrow(file, args, options, [options.argv0 || file, ...(Array.isArray(args) ? args : [])].join(' '));
}

/** @param {string} command @param {unknown} [options] */
const execSync = (command, options) => outputOrThrow(command, [], shellOptions(command, options), command);

module.exports = { execFileSync, execSync, spawnSync };
