'use strict';
// What the user does in a scenario. Each of these functions is the whole of one task, and fires trusted events.
// If the action is impossible, the function returns the reason, worded to follow "cannot".

const keyboard = () => require('./input/keyboard.js');

module.exports = {
  ...require('./input/mouse.js'),
  typeKey: (/** @type {string} */ character) => keyboard().typeKey(character),
  pressKeys: (/** @type {string} */ names) => keyboard().pressKeys(names),
  resize: (/** @type {string} */ width, /** @type {string} */ height) =>
    require('./rendering/viewport.js').resizeWindow(+width, +height),
};
