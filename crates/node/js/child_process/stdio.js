'use strict';
// The option `stdio`.

const { codedError, invalidArgValue } = require('../internal/errors.js');
const { Connection } = require('../net/handles.js');

/**
 * One descriptor of a child.
 * @typedef {object} Slot
 * @property {import('../child_process.native').Stdio['kind']} kind
 * @property {number} [target]
 * @property {Connection} [handle] Our end of a pipe.
 * @property {boolean} [isChannel]
 * @property {any} [stream] The socket that the child is given.
 */

/** @param {string} word @returns {unknown[]} */
function threeOf(word) {
  if (!['ignore', 'inherit', 'overlapped', 'pipe'].includes(word)) throw invalidArgValue('stdio', word);
  return [word, word, word];
}

/** @param {any} given @param {number} fd @param {boolean} isSync @returns {Slot} */
function slotOf(given, fd, isSync) {
  given ??= fd < 3 ? 'pipe' : 'ignore';
  if (given === 'ignore') return { kind: 'ignore' };
  if (given === 'pipe' || given === 'overlapped' || (typeof given === 'number' && given < 0)) return { kind: 'pipe' };
  if (given === 'ipc' && isSync)
    throw codedError(Error, 'ERR_IPC_SYNC_FORK', 'IPC cannot be used with synchronous forks');
  if (given === 'ipc') return { kind: 'pipe', isChannel: true };
  if (given === 'inherit') return { kind: 'descriptor', target: fd };
  if (typeof (given.fd ?? given) === 'number') return { kind: 'descriptor', target: given.fd ?? given };
  const handle = [given, given.handle, given._handle].find((each) => each instanceof Connection);
  if (handle) return { kind: 'handle', target: handle.id, stream: given };
  if (typeof given !== 'string' && !ArrayBuffer.isView(given)) throw invalidArgValue('stdio', given);
  if (isSync) return { kind: 'ignore' };
  const shown = require('#web/inspect.js').inspect(given);
  const message = `Asynchronous forks do not support Buffer, TypedArray, DataView or string input: ${shown}`;
  throw codedError(TypeError, 'ERR_INVALID_SYNC_FORK_INPUT', message);
}

/** @param {unknown} stdio @param {boolean} isSync @returns {Slot[]} At least three. Their pipes have no handles yet. */
function slotsOf(stdio, isSync) {
  const list = typeof stdio === 'string' ? threeOf(stdio) : stdio;
  if (!Array.isArray(list)) throw invalidArgValue('stdio', stdio);
  const slots = Array.from({ length: Math.max(list.length, 3) }, (_, fd) => slotOf(list[fd], fd, isSync));
  if (slots.filter(({ isChannel }) => isChannel).length > 1) {
    throw codedError(Error, 'ERR_IPC_ONE_PIPE', 'Child process can have only one IPC pipe');
  }
  return slots;
}

module.exports = { slotsOf, threeOf };
