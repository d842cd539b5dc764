'use strict';
// https://html.spec.whatwg.org/#mediaerror and https://html.spec.whatwg.org/#time-ranges

const { defineInterface, requireInternal } = require('#web/webidl.js');
const { defineRecord, domError } = require('../base/idl.js');

const ERRORS = { MEDIA_ERR_ABORTED: 1, MEDIA_ERR_NETWORK: 2, MEDIA_ERR_DECODE: 3, MEDIA_ERR_SRC_NOT_SUPPORTED: 4 };
const MediaError = defineRecord('MediaError', 'code message');
defineInterface(MediaError, { constants: ERRORS });

class TimeRanges {
  /** @type {number[][]} */
  #ranges = [];

  /** @param {symbol} key @param {number[][]} ranges In any order. Those that touch become one. */
  constructor(key, ranges) {
    requireInternal(key, 'TimeRanges');
    for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
      const last = this.#ranges.at(-1);
      if (last && start <= last[1]) last[1] = Math.max(last[1], end);
      else this.#ranges.push([start, end]);
    }
  }

  /** @param {number} index @param {string} member */
  #at(index, member) {
    const { length } = this.#ranges;
    if (index < length) return this.#ranges[index];
    const problem = `The index provided (${index}) is greater than ${index === length ? 'or equal to ' : ''}the maximum bound (${length}).`;
    throw domError('IndexSizeError', member, problem);
  }

  get length() {
    return this.#ranges.length;
  }

  /** @param {number} index */
  start(index) {
    return this.#at(index >>> 0, 'TimeRanges.start')[0];
  }

  /** @param {number} index */
  end(index) {
    return this.#at(index >>> 0, 'TimeRanges.end')[1];
  }
}

defineInterface(TimeRanges);

module.exports = { ERRORS, MediaError, TimeRanges };
