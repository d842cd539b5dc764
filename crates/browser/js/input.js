'use strict';
// What the user does in a scenario. Each of these functions is the whole of one task, and fires trusted events.

const { press, release } = require('./input/mouse.js');
const { typeKey } = require('./input/keyboard.js');

module.exports = { press, release, typeKey };
