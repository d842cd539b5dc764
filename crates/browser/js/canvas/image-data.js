'use strict';
// https://html.spec.whatwg.org/#imagedata

const { defineInterface, failure, requireArguments, serializable } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');

const MOST_BYTES = 2 ** 31 - 1;

/** @param {number[]} size @param {string} member */
function checkSize(size, member, problem = 'is zero or not a number') {
  if (size.includes(0))
    throw domError('IndexSizeError', member, `The source ${size[0] ? 'height' : 'width'} ${problem}.`);
}

class ImageData {
  /** @type {[data: Uint8ClampedArray, width: number, height: number, settings: { colorSpace: string }]} */
  #state;

  /** @param {any[]} given An optional array, the width, the height and the settings. */
  constructor(...given) {
    const member = 'ImageData';
    requireArguments(given.length, 2, member);
    const data = given[0] instanceof Uint8ClampedArray ? given.shift() : null;
    const width = given[0] >>> 0;
    const height = data && given[1] === undefined ? data.length / 4 / width : given[1] >>> 0;
    checkSize([width, data ? 1 : height], member);
    if (data?.length === 0) throw domError('InvalidStateError', member, 'The input data has zero elements.');
    if (data?.length % 4) throw domError('InvalidStateError', member, 'The input data length is not a multiple of 4.');
    if (data?.length % (4 * width))
      throw domError('IndexSizeError', member, 'The input data length is not a multiple of (4 * width).');
    if (data && data.length !== 4 * width * height)
      throw domError('IndexSizeError', member, 'The input data length is not equal to (4 * width * height).');
    if (4 * width * height > MOST_BYTES) throw new RangeError(failure(member, 'Out of memory at ImageData creation.'));
    const colorSpace = `${given[2]?.colorSpace ?? 'srgb'}`;
    this.#state = [data ?? new Uint8ClampedArray(4 * width * height), width, height, { colorSpace }];
    serializable.set(this, { file: '#browser/canvas/image-data.js', state: this.#state });
  }

  get data() {
    return this.#state[0];
  }

  get width() {
    return this.#state[1];
  }

  get height() {
    return this.#state[2];
  }

  get colorSpace() {
    return this.#state[3].colorSpace;
  }

  get pixelFormat() {
    return 'rgba-unorm8';
  }
}

defineInterface(ImageData, { shown: ['width', 'height', 'colorSpace'] });

/** @param {unknown[]} state */
const deserialize = (state) => new ImageData(...state);

module.exports = { ImageData, checkSize, deserialize };
