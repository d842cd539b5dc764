'use strict';
// Makes the global object a Window: https://html.spec.whatwg.org/#the-window-object

const { currentEvent, defineEventHandlers, makeEventTarget, setEventTree, stateOf } = require('#web/events.js');
const { defineGlobals, defineLazy } = require('#web/globals.js');
const { currentRealm, userRealm } = require('#web/realms.native');
const { defineInterface, requireInternal } = require('#web/webidl.js');
const { top } = require('../base/shared.js');
const { GLOBAL_EVENTS, WINDOW_EVENTS } = require('../events/handlers.js');
const { hasShadowRoots } = require('../tree/components.native');
const { windowProperties } = require('../tree/named-access.js');
const { page, pageOfRealm, pages } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { PAGE, findId, wrap, wrapOrNull } = require('../tree/wrappers.js');
const { INTERFACES } = require('./interfaces.js');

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
    if (pages.has(id)) return stateOf(event).type === 'load' ? null : (pages.get(id)?.window ?? null);
    return id ? wrapOrNull(tree.parent(id)) : null;
  },
  activationOf(target, event) {
    const id = findId(target);
    return id ? require('../elements/activation.js').activationOf(id, event) : null;
  },
  noteListener: (type) =>
    /^(mouse|pointer|blur|focusout|select)/.test(type) && require('../tree/feature-use.js').noteListener(type),
  needsRoute: (target) => hasShadowRoots() && findId(target) !== 0,
  routeOf: (...given) => require('../tree/retargeting.js').routeOf(...given),
};

/** @param {import('../tree/page.js').Page | null} other */
function proxyFor(other) {
  if (page.isClosed) return null;
  return other ? require('../tree/cross-origin.js').windowProxyFor(other, pageOfRealm(userRealm())) : globalThis;
}

const viewport = () => require('../rendering/viewport.js');
const scrollPosition = () => require('../style/geometry.js').windowPosition();

/** @type {Record<string, () => unknown>} `[Replaceable]`: a script's variable may replace any of these. */
const REPLACEABLE = {
  event: currentEvent,
  parent: () => proxyFor(page.parent),
  length: () => page.children.length,
  origin: () => page.origin,
  closed: () => page.isClosed,
  frameElement: () => (page.parent?.origin === page.origin ? wrapOrNull(page.frameElement) : null),
  innerWidth: () => viewport().size()[0],
  innerHeight: () => viewport().size()[1],
  outerWidth: () => viewport().size()[0],
  outerHeight: () => viewport().size()[1],
  scrollX: () => scrollPosition()[0],
  scrollY: () => scrollPosition()[1],
  pageXOffset: () => scrollPosition()[0],
  pageYOffset: () => scrollPosition()[1],
};

function defineAttributes() {
  Object.defineProperties(globalThis, {
    window: { value: globalThis, enumerable: true },
    top: { get: () => proxyFor(page.parent && require('../tree/cross-origin.js').topOf(page)), enumerable: true },
    document: { value: wrap(PAGE), enumerable: true },
    location: {
      get: () => require('../navigation/location.js').location,
      set: (url) => {
        require('../navigation/navigate.js').navigate(`${url}`);
      },
      enumerable: true,
    },
    name: {
      get: () => page.name,
      set: (value) => {
        page.name = `${value}`;
      },
      enumerable: true,
      configurable: true,
    },
  });
  for (const [name, get] of Object.entries(REPLACEABLE)) {
    const set = (/** @type {unknown} */ value) =>
      void Object.defineProperty(globalThis, name, { value, writable: true });
    Object.defineProperty(globalThis, name, { get, set, enumerable: true, configurable: true });
  }
  const [focus, blur] = [() => {}, () => {}];
  Object.assign(globalThis, { self: globalThis, frames: globalThis, opener: null, devicePixelRatio: 1, focus, blur });
}

function installDom() {
  Object.setPrototypeOf(Window.prototype, windowProperties);
  defineInterface(Window);
  Object.setPrototypeOf(globalThis, Window.prototype);
  Reflect.deleteProperty(globalThis, Symbol.toStringTag);
  makeEventTarget(globalThis);
  setEventTree(eventTree);
  defineEventHandlers(globalThis, [...GLOBAL_EVENTS, ...WINDOW_EVENTS]);
  defineAttributes();

  defineGlobals(require, {
    '../nodes/custom-registry.js': 'customElements',
    '../navigation/history.js': 'history',
    './navigator.js': 'navigator',
    '../rendering/viewport.js': 'matchMedia screen visualViewport',
    '../style/computed.js': 'getComputedStyle CSS',
  });
  for (const name of ['scroll', 'scrollTo', 'scrollBy'])
    defineLazy(globalThis, name, () => Reflect.get(require('../rendering/scrolling.js').ofWindow, name), true);
  for (const name of /** @type {const} */ (['localStorage', 'sessionStorage'])) {
    defineLazy(globalThis, name, () => require('./storage.js').openStorage(name), true);
  }
  defineLazy(globalThis, 'getSelection', () => () => require('../editing/selection.js').selection, true);
  for (const name of /** @type {const} */ (['alert', 'confirm', 'prompt']))
    defineLazy(globalThis, name, () => require('./dialogs.js')[name], true);
  defineLazy(globalThis, 'Window', () => Window);
  defineGlobals(require, INTERFACES);
  // An iframe is as large as its element, which any change to the outer page may resize.
  if (currentRealm() !== top.realm) viewport().watchSize();
}

module.exports = { installDom };
