'use strict';
// https://html.spec.whatwg.org/#the-canvas-element

const { defineInterface, internal, requireArguments } = require('#web/webidl.js');
const { include } = require('../base/idl.js');
const { shared } = require('../base/shared.js');
const { integerAttribute, setAttribute } = require('../tree/attributes.js');
const tree = require('../tree/tree.native');
const { idOf, nodeTable } = require('../tree/wrappers.js');
const { HTMLElement } = require('./html-element.js');

/** @type {Map<number, { object: object, reset: () => void }>} By canvas. */
const contexts = shared('canvas contexts', nodeTable);

/** @param {number} id @param {'color' | 'font-size'} property */
function styleOf(id, property) {
  if (!tree.isInPage(id)) return require('../canvas/context.js').DEFAULT_STYLE[property];
  require('../style/update.js').updateStyleOf(id);
  return require('../style/cascade.native').computedValue(id, property);
}

class HTMLCanvasElement extends HTMLElement {
  /** Any type but `2d` gives null, as on a machine without graphics. @param {string} type @param {unknown} [options] */
  getContext(type, options = undefined) {
    const id = idOf(this);
    requireArguments(arguments.length, 1, 'HTMLCanvasElement.getContext');
    if (`${type}` !== '2d') return null;
    if (!contexts.has(id)) {
      const { CanvasRenderingContext2D, resetContext } = require('../canvas/context.js');
      const object = new CanvasRenderingContext2D(
        internal,
        { object: this, style: (name) => styleOf(id, name) },
        options,
      );
      contexts.set(id, { object, reset: () => resetContext(object) });
    }
    return contexts.get(id)?.object;
  }

  toDataURL() {
    require('../canvas/context.js').readPixels('HTMLCanvasElement.toDataURL');
  }

  toBlob() {
    require('../canvas/context.js').readPixels('HTMLCanvasElement.toBlob');
  }
}

/** @param {string} name @param {number} initial */
const side = (name, initial) => ({
  /** @returns {number} */
  get [name]() {
    const given = integerAttribute(idOf(this), name) ?? -1;
    return given < 0 ? initial : given;
  },
  /** @param {number} length */
  set [name](length) {
    setAttribute(idOf(this), name, `${(length | 0) < 0 ? initial : length | 0}`);
  },
});

include(HTMLCanvasElement, side('width', 300), side('height', 150));
defineInterface(HTMLCanvasElement);

/** @type {import('../tree/element-steps.js').ElementSteps} */
const steps = { attributeChanged: (canvas) => contexts.get(canvas)?.reset() };

module.exports = { HTMLCanvasElement, steps };
