'use strict';
// https://html.spec.whatwg.org/#the-offscreencanvas-interface

const { EventTarget, defineEventHandlers } = require('#web/events.js');
const { defineInterface, internal, requireArguments, typeError } = require('#web/webidl.js');
const { toKeyword } = require('../base/idl.js');
const { DEFAULT_STYLE, OffscreenCanvasRenderingContext2D, readPixels, resetContext } = require('./context.js');

const CONTEXT_TYPES = ['2d', 'webgl', 'webgl2', 'bitmaprenderer', 'webgpu'];

/** @param {any} value */
function toSide(value) {
  const side = Math.trunc(value);
  if (side >= 0 && side < 2 ** 32) return Math.abs(side);
  const problem = Number.isFinite(side) ? "outside the 'unsigned long' value range" : "not of type 'unsigned long'";
  throw typeError('OffscreenCanvas', `Value is ${problem}.`);
}

class OffscreenCanvas extends EventTarget {
  #size;
  /** @type {object | null} */
  #context = null;

  /** @param {number} width @param {number} height */
  constructor(width, height) {
    requireArguments(arguments.length, 2, 'OffscreenCanvas');
    super();
    this.#size = [width, height].map(toSide);
  }

  /** @param {number} axis @param {unknown} side */
  #resize(axis, side) {
    this.#size[axis] = toSide(side);
    if (this.#context) resetContext(this.#context);
  }

  get width() {
    return this.#size[0];
  }

  set width(side) {
    this.#resize(0, side);
  }

  get height() {
    return this.#size[1];
  }

  set height(side) {
    this.#resize(1, side);
  }

  /** @param {string} type @param {unknown} [options] */
  getContext(type, options = undefined) {
    if (toKeyword(type, CONTEXT_TYPES, 'OffscreenRenderingContextType', 'OffscreenCanvas.getContext') !== '2d')
      return null;
    /** @type {import('./context.js').Canvas} */
    const canvas = { object: this, style: (property) => DEFAULT_STYLE[property] };
    return (this.#context ??= new OffscreenCanvasRenderingContext2D(internal, canvas, options));
  }

  convertToBlob() {
    readPixels('OffscreenCanvas.convertToBlob');
  }

  transferToImageBitmap() {
    readPixels('OffscreenCanvas.transferToImageBitmap');
  }
}

defineInterface(OffscreenCanvas);
defineEventHandlers(OffscreenCanvas.prototype, ['contextlost', 'contextrestored']);

module.exports = { OffscreenCanvas };
