'use strict';
// A screen that never turns: https://drafts.csswg.org/cssom-view/#the-screen-interface

const { EventTarget, defineEventHandlers } = require('#web/events.js');
const { promiseReject } = require('#web/intrinsics.js');
const { defineInterface, internal, requireInternal } = require('#web/webidl.js');
const { domException, include } = require('../base/idl.js');

class ScreenOrientation extends EventTarget {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'ScreenOrientation');
    super();
  }

  lock() {
    return promiseReject(
      domException('NotSupportedError', 'screen.orientation.lock() is not available on this device.'),
    );
  }

  unlock() {}
}

class Screen extends EventTarget {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'Screen');
    super();
  }
}

/** @param {Function} Class @param {object} values */
function define(Class, values) {
  for (const [name, value] of Object.entries(values)) {
    include(Class, {
      get [name]() {
        return value;
      },
    });
  }
  defineInterface(Class, { shown: Object.keys(values) });
  defineEventHandlers(Class.prototype, ['change']);
}

const [width, height] = [800, 600];
define(ScreenOrientation, { angle: 0, type: 'landscape-primary' });
define(Screen, {
  width,
  height,
  availLeft: 0,
  availTop: 0,
  availWidth: width,
  availHeight: height,
  colorDepth: 24,
  pixelDepth: 24,
  isExtended: false,
  orientation: new ScreenOrientation(internal),
});

module.exports = { Screen, ScreenOrientation, screen: new Screen(internal) };
