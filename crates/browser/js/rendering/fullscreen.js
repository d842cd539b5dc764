'use strict';
// https://fullscreen.spec.whatwg.org/

const { promiseReject, withResolvers } = require('#web/intrinsics.js');
const { checkpoint } = require('#web/runtime.native');
const { failure } = require('#web/webidl.js');
const { consumeActivation } = require('../events/user-activation.js');
const { receive } = require('../server.native');
const { rootOf } = require('../tree/components.native');
const { edits } = require('../tree/mutations.js');
const { fireAt } = require('../tree/page.js');
const { retarget } = require('../tree/retargeting.js');
const { fullscreen, setFullscreen } = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { PAGE } = require('../tree/wrappers.js');
const { atNextFrame } = require('./update.js');

/** @param {number} element @param {string} type */
function fireInFrame(element, type) {
  atNextFrame('fullscreen', () =>
    fireAt(tree.isInPage(element) ? element : PAGE, type, { bubbles: true, composed: true }),
  );
}

/**
 * The browser's own process changes the window, so its answer takes a moment.
 * @param {number} element 0 to leave fullscreen
 */
function change(element) {
  const { promise, resolve } = withResolvers();
  receive('window', 1, () => {
    const subject = element || fullscreen();
    setFullscreen(element);
    edits.markDirty();
    resolve(undefined);
    checkpoint();
    if (subject) fireInFrame(subject, 'fullscreenchange');
  });
  return promise;
}

/** @param {number} element */
function requestFullscreen(element) {
  if (tree.isInPage(element) && consumeActivation()) return change(element);
  fireInFrame(element, 'fullscreenerror');
  return promiseReject(new TypeError('Permissions check failed'));
}

function exitFullscreen() {
  return fullscreen()
    ? change(0)
    : promiseReject(new TypeError(failure('Document.exitFullscreen', 'Document not active')));
}

/** @param {number} root */
function fullscreenElementOf(root) {
  const element = fullscreen() && retarget(fullscreen(), root);
  return element && rootOf(element) === root ? element : 0;
}

module.exports = { exitFullscreen, fullscreenElementOf, requestFullscreen };
