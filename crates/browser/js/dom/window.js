'use strict';
// Makes the global object a Window: https://html.spec.whatwg.org/#the-window-object

const { currentEvent, defineEventHandlers, makeEventTarget, setEventTree, stateOf } = require('#web/events.js');
const { defineLazy } = require('#web/globals.js');
const { defineInterface, requireInternal } = require('#web/webidl.js');
const { GLOBAL_EVENTS, WINDOW_EVENTS } = require('./handlers.js');
const { makers } = require('./interfaces.js');
const { windowProperties } = require('./named-access.js');
const tree = require('./tree.native');
const { PAGE, findId, wrap, wrapOrNull } = require('./wrappers.js');

class Window {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'Window');
  }
}

/** @type {import('#web/events.js').EventTree} */
const eventTree = {
  isScrollRoot(target) {
    const id = findId(target);
    if (!id) return target === globalThis;
    return id === PAGE || [':root', 'body'].some((root) => id === tree.query(PAGE, root));
  },
  parentOf(target, event) {
    const id = findId(target);
    if (id === PAGE) return stateOf(event).type === 'load' ? null : globalThis;
    return id ? wrapOrNull(tree.parent(id)) : null;
  },
  activationOf(target, event) {
    const id = findId(target);
    return id ? require('./activation.js').activationOf(id, event) : null;
  },
};

function installDom() {
  Object.setPrototypeOf(Window.prototype, windowProperties);
  defineInterface(Window);
  Object.setPrototypeOf(globalThis, Window.prototype);
  Reflect.deleteProperty(globalThis, Symbol.toStringTag);
  makeEventTarget(globalThis);
  setEventTree(eventTree);
  defineEventHandlers(globalThis, [...GLOBAL_EVENTS, ...WINDOW_EVENTS]);

  let name = '';
  Object.defineProperties(globalThis, {
    window: { value: globalThis, enumerable: true },
    top: { value: globalThis, enumerable: true },
    document: { value: wrap(PAGE), enumerable: true },
    location: {
      get: () => require('./location.js').location,
      set: (url) => {
        require('./address.js').navigate(`${url}`);
      },
      enumerable: true,
    },
    event: {
      get: currentEvent,
      set(value) {
        Object.defineProperty(globalThis, 'event', { value, writable: true });
      },
      enumerable: true,
      configurable: true,
    },
    name: {
      get: () => name,
      set: (value) => {
        name = `${value}`;
      },
      enumerable: true,
      configurable: true,
    },
  });
  Object.assign(globalThis, {
    self: globalThis,
    parent: globalThis,
    frames: globalThis,
    opener: null,
    frameElement: null,
  });
  defineLazy(globalThis, 'origin', () => require('./location.js').location.origin, true);
  defineLazy(globalThis, 'navigator', () => require('./navigator.js').navigator, true);
  defineLazy(globalThis, 'Window', () => Window);
  for (const [interfaceName, make] of makers) defineLazy(globalThis, interfaceName, make);
}

module.exports = { installDom };
