'use strict';
// Node's timers for a test runner's own use. No mock reaches them.

const native = require('../timers.native');

/** @type {import('#web/deadline.js').SetTimer} */
function setTimer(callback, delay, keepsAlive, races = false) {
  // The id of a timer that is over goes to the next one, which may be the program's.
  let isOver = false;
  const fire = () => {
    isOver = true;
    callback();
  };
  const id = races ? native.setTimer(fire, delay, false, keepsAlive) : native.setInertTimer(fire, delay, keepsAlive);
  return () => {
    if (!isOver) native.cancelTimer(id);
    isOver = true;
  };
}

module.exports = { defer: native.setImmediate, setTimer };
