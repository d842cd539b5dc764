'use strict';
// The programs that a shell or `env` starts and waits for.

const { block } = require('../child_process.native');
const { ProcessHandle } = require('./launch.js');

/** @import { Connection } from '../net/handles.js' */
/** @import { Slot } from './stdio.js' */
/** @typedef {number | 'pipe' | Connection} Descriptor One of ours, a new pipe, or our end of another job's. */
/** @typedef {{ output?: Connection, wait(): number }} Job */

/** What a shell adds to the number of the signal that killed a program. */
const KILLED = 128;

/** @param {Descriptor} descriptor @returns {Slot} */
function slotOf(descriptor) {
  if (descriptor === 'pipe') return { kind: 'pipe' };
  return typeof descriptor === 'number'
    ? { kind: 'descriptor', target: descriptor }
    : { kind: 'handle', target: descriptor.id };
}

/**
 * @param {string[]} words @param {Map<string, string>} variables @param {Descriptor[]} descriptors
 * @returns {Job | string} Or the code of an error.
 */
function startJob(words, variables, descriptors) {
  const [handle, slots] = [new ProcessHandle(), descriptors.map(slotOf)];
  const envPairs = Array.from(variables, ([name, value]) => `${name}=${value}`);
  const failure = handle.spawn({ file: words[0], args: words, envPairs }, slots);
  if (failure) return failure.code;
  function wait() {
    let status;
    while (!(status = handle.takeStatus())) block();
    return status[0] ?? KILLED + Number(status[1]);
  }
  return { output: slots.find((slot) => slot.handle)?.handle, wait };
}

module.exports = { startJob };
