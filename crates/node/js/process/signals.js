'use strict';
// `process.on('SIGINT')` and `process.kill`.

const { codedError, invalidArgType } = require('../internal/errors.js');
const process = require('../internal/process-object.js').get();
const native = require('../signals.native');
const { threadId } = require('../worker/threads.native');

/** @type {Record<string, number>} */
const NUMBERS = /** @type {never} */ (require('../os/constants.js').signals);

/** @param {number} number */
const namesOf = (number) => Object.keys(NUMBERS).filter((name) => NUMBERS[name] === number);

/** @param {string} syscall @param {native.Failure} failure */
const systemError = (syscall, [code, errno]) =>
  Object.assign(new Error(`${syscall} ${code}`), { errno, code, syscall });

let isListening = false;

/** @param {string} name @param {boolean} isAdded */
function noteListener(name, isAdded) {
  if (!(name in NUMBERS) || threadId() !== 0 || process.listenerCount(name) > 0) return;
  if (name === 'SIGKILL' || name === 'SIGSTOP') throw systemError('uv_signal_start', ['EINVAL', -22]);
  if (!isListening) native.onSignal((number) => namesOf(number).forEach((each) => process.emit(each, each, number)));
  isListening = true;
  // The signals of faults cannot be caught safely, so their listeners are never called.
  native.setWatched(NUMBERS[name], isAdded);
}

/** @param {number} pid @param {string | number} [signal] */
function kill(pid, signal = 'SIGTERM') {
  if (Number(pid) !== (pid | 0)) throw invalidArgType('pid', 'number', pid);
  const number = typeof signal === 'number' ? signal : NUMBERS[signal];
  if (number === undefined) throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  const failure = native.kill(pid | 0, number);
  if (failure) throw systemError('kill', failure);
  return true;
}

module.exports = { kill, noteListener };
