'use strict';
// The arguments of the functions that start a process.

const { toPath } = require('../fs/arguments.js');
const { codedError, invalidArgType, invalidArgValue } = require('../internal/errors.js');
const processObject = require('../internal/process-object.js');
const validate = require('../internal/validate.js');

/** @typedef {Record<string, any>} Options What the program gave, on an object that inherits nothing. */

/** @type {Record<string, number>} */
const SIGNALS = /** @type {never} */ (require('../os/constants.js').signals);
const MAX_BUFFER = 1024 * 1024;

let hasWarnedOfShell = false;

/** @param {number} number */
const signalName = (number) => Object.keys(SIGNALS).find((name) => SIGNALS[name] === number);

/** @param {unknown} signal A name or a number. */
function signalNumber(signal) {
  if (typeof signal === 'number' && signalName(signal)) return signal;
  if (typeof signal === 'string' && Object.hasOwn(SIGNALS, signal.toUpperCase())) return SIGNALS[signal.toUpperCase()];
  throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
}

/** @param {unknown} text @param {string} name */
function refuseNullBytes(text, name) {
  if (typeof text === 'string' && text.includes('\0')) {
    throw invalidArgValue(name, text, 'must be a string without null bytes');
  }
}

/** @param {unknown} text @param {string} name */
function validateWord(text, name) {
  validate.validateString(text, name);
  refuseNullBytes(text, name);
}

/** @type {Record<string, (value: any, name: string) => void>} For options that are neither null nor undefined. */
const CHECKS = {
  detached: validate.validateBoolean,
  uid: (id, name) => validate.validateInteger(id, name, -(2 ** 31), 2 ** 31 - 1),
  gid: (id, name) => CHECKS.uid(id, name),
  shell(shell, name) {
    if (typeof shell !== 'boolean' && typeof shell !== 'string')
      throw invalidArgType(name, ['boolean', 'string'], shell);
    refuseNullBytes(shell, name);
  },
  argv0: validateWord,
  windowsHide: validate.validateBoolean,
  windowsVerbatimArguments: validate.validateBoolean,
  timeout: (timeout) => validate.validateInteger(timeout, 'timeout', 0),
  killSignal(signal, name) {
    if (typeof signal !== 'string' && typeof signal !== 'number')
      throw invalidArgType(name, ['string', 'number'], signal);
    signalNumber(signal);
  },
};

/** Inherited variables count too. @param {Record<string, unknown>} env */
function pairsOf(env) {
  const pairs = [];
  for (const name in env) {
    if (env[name] === undefined) continue;
    for (const text of [name, env[name]]) refuseNullBytes(text, `options.env['${name}']`);
    pairs.push(`${name}=${env[name]}`);
  }
  return pairs;
}

/**
 * Reads `(file, [args], [options])`.
 * @param {any} file @param {any} args @param {any} given
 * @returns {Options} With `file`, `args` from `argv[0]` on, and `envPairs`.
 */
function spawnOptions(file, args, given) {
  validateWord(file, 'file');
  if (file === '') throw invalidArgValue('file', file, 'cannot be empty');
  if (args != null && typeof args !== 'object') throw invalidArgType('args', 'object', args);
  if (args != null && !Array.isArray(args)) [args, given] = [[], args];
  /** @type {unknown[]} */
  let words = [...(args ?? [])];
  words.forEach((word, index) => refuseNullBytes(word, `args[${index}]`));
  if (given !== undefined) validate.validateObject(given, 'options');
  /** @type {Options} */
  const options = { __proto__: null, ...given };
  if (options.cwd != null) options.cwd = toPath(options.cwd, 'options.cwd');
  for (const [name, check] of Object.entries(CHECKS))
    if (options[name] != null) check(options[name], `options.${name}`);
  if (options.shell) {
    if (words.length > 0) warnOfShell();
    words = ['-c', [file, ...words].join(' ')];
    file = options.shell === true ? '/bin/sh' : options.shell;
  }
  const envPairs = pairsOf(options.env || { ...processObject.get().env });
  return Object.assign(options, { file, args: [options.argv0 ?? file, ...words], envPairs });
}

function warnOfShell() {
  if (hasWarnedOfShell) return;
  hasWarnedOfShell = true;
  const message =
    'Passing args to a child process with shell option true can lead to security vulnerabilities, as the arguments are not escaped, only concatenated.';
  processObject.get().emitWarning(message, 'DeprecationWarning', 'DEP0190');
}

/**
 * Reads `(file, [args], [options], [callback])`.
 * @param {any[]} rest All after the file.
 * @returns {[args: unknown[], options: Options, callback: Function | undefined]}
 */
function execFileArguments([...rest]) {
  const args = Array.isArray(rest[0]) || rest[0] == null || !isStructured(rest[0]) ? (rest.shift() ?? []) : [];
  const options = typeof rest[0] === 'function' ? undefined : rest.shift();
  if (options != null) validate.validateObject(options, 'options');
  if (rest[0] != null) validate.validateFunction(rest[0], 'callback');
  return [args, { __proto__: null, ...options }, rest[0] ?? undefined];
}

/** @param {unknown} value */
const isStructured = (value) => typeof value === 'object' || typeof value === 'function';

/** The options that run `command` in a shell. @param {unknown} command @param {any} given @returns {Options} */
function shellOptions(command, given) {
  validateWord(command, 'command');
  /** @type {Options} */
  const options = { __proto__: null, ...given };
  return Object.assign(options, { shell: typeof options.shell === 'string' ? options.shell : true });
}

module.exports = {
  MAX_BUFFER,
  execFileArguments,
  refuseNullBytes,
  shellOptions,
  signalName,
  signalNumber,
  spawnOptions,
};
