'use strict';
// Elements that load something: images, frames, links and styles.

const { queueMicrotask } = require('#web/runtime.native');
const { defineInterface } = require('#web/webidl.js');
const { domException, include } = require('../base/idl.js');
const { reflect } = require('../nodes/reflect.js');
const { queueTask } = require('../tasks.native');
const { integerAttribute, setAttribute } = require('../tree/attributes.js');
const { page } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { HTML, PAGE, idOf, wrap } = require('../tree/wrappers.js');
const { HTMLElement } = require('./html-element.js');

/** @param {object} image */
const requestOf = (image) => require('../loading/images.js').requests.get(idOf(image));

/** @param {string} name @param {0 | 1} axis */
const dimension = (name, axis) => ({
  /** @returns {number} */
  get [name]() {
    const id = idOf(this);
    const laidOut = require('../style/geometry.js').layOut(id) && require('../style/layout.native').edges(id);
    return laidOut
      ? Math.round(laidOut[2][2 + axis])
      : (integerAttribute(id, name) ?? requestOf(this)?.size?.[axis] ?? 0);
  },
  /** @param {number} length */
  set [name](length) {
    setAttribute(idOf(this), name, `${length >>> 0}`);
  },
});

class HTMLImageElement extends HTMLElement {
  get complete() {
    return !requestOf(this)?.isPending;
  }

  get currentSrc() {
    return this.complete ? (requestOf(this)?.url ?? '') : '';
  }

  get naturalWidth() {
    return requestOf(this)?.size?.[0] ?? 0;
  }

  get naturalHeight() {
    return requestOf(this)?.size?.[1] ?? 0;
  }

  decode() {
    return new Promise((resolve, reject) => {
      queueMicrotask(() => {
        const request = requestOf(this);
        const settle = () => {
          if (request?.size && request === requestOf(this)) queueTask('dom-manipulation', () => resolve(undefined));
          else reject(domException('EncodingError', 'The source image cannot be decoded.'));
        };
        if (request?.isPending) request.watchers.push(settle);
        else settle();
      });
    });
  }
}

/** @param {number} [width] @param {number} [height] */
function Image(width = undefined, height = undefined) {
  const image = tree.createElement(PAGE, HTML, '', 'img');
  if (width !== undefined) setAttribute(image, 'width', `${width >>> 0}`);
  if (height !== undefined) setAttribute(image, 'height', `${height >>> 0}`);
  return wrap(image);
}
Object.defineProperty(Image, 'prototype', { value: HTMLImageElement.prototype });

/** @param {object} frame */
const contentOf = (frame) => require('../navigation/iframes.js').pageInFrame(idOf(frame));

class HTMLIFrameElement extends HTMLElement {
  /** @returns {object | null} */
  get contentWindow() {
    const content = contentOf(this);
    return content ? require('../tree/cross-origin.js').windowProxyFor(content, page) : null;
  }

  /** @returns {object | null} */
  get contentDocument() {
    const content = contentOf(this);
    return content && require('../tree/cross-origin.js').isSameOrigin(content, page) ? wrap(content.document) : null;
  }
}

const HasSheet = {
  /** @returns {object | null} */
  get sheet() {
    return require('../style/sheets.js').sheetOf(idOf(this));
  },
};

class HTMLLinkElement extends HTMLElement {}

class HTMLStyleElement extends HTMLElement {
  get disabled() {
    return !!Reflect.get(Reflect.get(this, 'sheet') ?? {}, 'disabled');
  }

  set disabled(disabled) {
    Object.assign(Reflect.get(this, 'sheet') ?? {}, { disabled });
  }
}

include(HTMLImageElement, dimension('width', 0), dimension('height', 1));
include(HTMLLinkElement, HasSheet);
include(HTMLStyleElement, HasSheet);
reflect(
  HTMLImageElement,
  'src:url srcset sizes alt name decoding crossOrigin:nullable loading:keyword:auto|lazy|eager useMap referrerPolicy fetchPriority:keyword:auto|high|low',
);
reflect(HTMLIFrameElement, 'src:url srcdoc name sandbox:tokens allow width height allowFullscreen:flag referrerPolicy');
reflect(HTMLLinkElement, 'href:url rel relList=rel:tokens as media type integrity crossOrigin:nullable disabled:flag');
reflect(HTMLLinkElement, 'hreflang imageSizes imageSrcset referrerPolicy fetchPriority:keyword:auto|high|low');
reflect(HTMLStyleElement, 'media type');
for (const Class of [HTMLImageElement, HTMLIFrameElement, HTMLLinkElement, HTMLStyleElement]) defineInterface(Class);

module.exports = { HTMLIFrameElement, HTMLImageElement, HTMLLinkElement, HTMLStyleElement, Image };
