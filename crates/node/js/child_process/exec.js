'use strict';
// `exec` and `execFile`, which gather a child's output for a callback.

const { withResolvers } = require('#web/intrinsics.js');
const { Buffer } = require('../buffer.js');
const { codedError } = require('../internal/errors.js');
const { validateInteger, validateNumber } = require('../internal/validate.js');
const { clearTimeout, setTimeout } = /** @type {any} */ (require('../timers.js'));
const { spawn } = require('./child-process.js');
const { MAX_BUFFER, execFileArguments, shellOptions } = require('./options.js');

/** @import { Child } from './child-process.js' */

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

/**
 * @param {any} stream @param {string | null} encoding @param {number | null} most Bytes.
 * @param {() => void} onOverflow
 * @returns {() => unknown} Gives what has come.
 */
function gather(stream, encoding, most, onOverflow) {
  /** @type {any[]} */
  const chunks = [];
  let size = 0;
  if (encoding) stream.setEncoding(encoding);
  stream.on('data', (/** @type {any} */ chunk) => {
    const room = Number(most) - size;
    size += Buffer.byteLength(chunk, stream.readableEncoding ?? undefined);
    chunks.push(size > Number(most) ? chunk.slice(0, room) : chunk);
    if (size > Number(most)) onOverflow();
  });
  return () => (stream.readableEncoding ? chunks.join('') : Buffer.concat(chunks));
}

/** @param {any} file @param {...unknown} rest @returns {Child} */
function execFile(file, ...rest) {
  const [args, options, callback] = execFileArguments(rest);
  const { cwd, env, gid, killSignal, shell, signal, timeout, uid } = options;
  const { encoding: named, maxBuffer } = { encoding: 'utf8', maxBuffer: MAX_BUFFER, ...options };
  if (timeout != null) validateInteger(timeout, 'timeout', 0);
  if (maxBuffer != null) validateNumber(maxBuffer, 'options.maxBuffer', 0);
  if (options.argv0 != null) require('./options.js').refuseNullBytes(options.argv0, 'options.argv0');
  const child = spawn(file, args, { cwd, env, gid, killSignal, shell, signal, uid });
  /** @type {Error | undefined} */
  let problem;
  let [isOver, isKilled] = [false, false];

  const stopReading = () => [child.stdout, child.stderr].forEach((stream) => stream.destroy());
  function kill() {
    stopReading();
    isKilled = true;
    child.kill(killSignal ?? undefined);
  }
  const timer = timeout > 0 ? setTimeout(kill, timeout) : undefined;
  const encoding = named !== 'buffer' && Buffer.isEncoding(named) ? named : null;
  const outputs = ['stdout', 'stderr'].map((name) =>
    gather(child[name], encoding, maxBuffer ?? Infinity, () => {
      problem = codedError(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', `${name} maxBuffer length exceeded`);
      kill();
    }),
  );

  /** @param {number | null} [code] @param {string | null} [killedBy] */
  function conclude(code, killedBy) {
    if (isOver) return;
    isOver = true;
    clearTimeout(timer);
    const [stdout, stderr] = outputs.map((output) => output());
    if (!problem && code === 0) return callback?.(null, stdout, stderr);
    const cmd = [file, ...args].join(' ');
    const details = {
      code: Number(code) < 0 ? require('../util.js').getSystemErrorName(Number(code)) : code,
      killed: child.killed || isKilled,
      signal: killedBy,
    };
    problem ??= Object.assign(new Error(`Command failed: ${cmd}\n${stderr}`), details);
    callback?.(Object.assign(problem, { cmd }), stdout, stderr);
  }
  child.on('close', conclude).on('error', (/** @type {Error} */ error) => {
    problem = error;
    stopReading();
    conclude();
  });
  return child;
}

/** @param {unknown} command @param {unknown} [options] @param {unknown} [callback] @returns {Child} */
function exec(command, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  return shown.execFile(command, shellOptions(command, options), callback);
}

for (const start of [exec, execFile]) {
  /** @param {unknown[]} args */
  function promised(...args) {
    const { promise, resolve, reject } = withResolvers();
    /** @type {(error: Error | null, stdout: unknown, stderr: unknown) => void} */
    const settle = (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr });
    return Object.assign(promise, { child: Reflect.apply(start, undefined, [...args, settle]) });
  }
  Object.defineProperty(start, PROMISIFIED, { value: Object.defineProperty(promised, 'name', { value: start.name }) });
}

/** It becomes the module's exports, where programs replace `execFile` to see every command. */
const shown = { exec, execFile };

module.exports = shown;
