'use strict';
// https://html.spec.whatwg.org/#check-the-usability-of-the-image-argument

const host = require('#web/host.js');
const { interfaceOf, isObject, typeError } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');

const TYPES =
  '(CSSImageValue or HTMLCanvasElement or HTMLImageElement or HTMLVideoElement or ImageBitmap or OffscreenCanvas or ' +
  'SVGImageElement or VideoFrame)';

/** @param {any} source @param {string} member @returns {boolean} false while it has nothing to show yet */
function isUsable(source, member) {
  const id = host.hasDocument ? require('../tree/wrappers.js').findId(source) : 0;
  const kind = id ? require('../tree/tree.native').elementName(id)?.[2] : isObject(source) && interfaceOf(source);
  if (kind === 'image') return true;
  if (kind === 'video') return source.readyState > source.HAVE_METADATA;
  if (kind === 'img') {
    const request = require('../loading/images.js').requests.get(id);
    if (!request?.url || request.isPending || request.size) return !!request?.size;
    throw domError('InvalidStateError', member, "The HTMLImageElement provided is in the 'broken' state.");
  }
  if (kind !== 'canvas' && kind !== 'OffscreenCanvas')
    throw typeError(member, `The provided value is not of type '${TYPES}'.`);
  if (source.width && source.height) return true;
  const noun = id ? 'a canvas' : 'an OffscreenCanvas';
  throw domError('InvalidStateError', member, `The image argument is ${noun} element with a width or height of 0.`);
}

module.exports = { isUsable };
