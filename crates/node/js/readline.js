'use strict';
// `node:readline`.

const { nextTick } = require('./ticks.native');
const { absentFunctions } = require('./modules/absent.js');
const { Interface } = require('./readline/interface.js');

/** @import { Callback, Writable } from './stream/types.js' */

/** Writes escape sequences. @param {Writable | null} stream @param {string[]} commands @param {Callback} [callback] */
function control(stream, commands, callback) {
  if (stream && commands.length > 0)
    return stream.write(commands.map((command) => `\x1b[${command}`).join(''), callback);
  if (callback) nextTick(callback, null);
  return true;
}

/** @param {number} distance @param {string} back @param {string} forth */
const move = (distance, back, forth) => (distance ? [`${Math.abs(distance)}${distance < 0 ? back : forth}`] : []);

module.exports = {
  Interface,
  promises: require('./readline/promises.js'),
  /** @param {ConstructorParameters<typeof Interface>} args */
  createInterface: (...args) => new Interface(...args),
  /** @param {Writable} stream @param {number} direction @param {Callback} [callback] */
  clearLine: (stream, direction, callback) =>
    control(stream, [direction < 0 ? '1K' : direction > 0 ? '0K' : '2K'], callback),
  /** @param {Writable} stream @param {Callback} [callback] */
  clearScreenDown: (stream, callback) => control(stream, ['0J'], callback),
  /** @param {Writable} stream @param {number} x @param {number | Callback} [y] @param {Callback} [callback] */
  cursorTo: (stream, x, y, callback) =>
    control(
      stream,
      [typeof y === 'number' ? `${y + 1};${x + 1}H` : `${x + 1}G`],
      typeof y === 'function' ? y : callback,
    ),
  /** @param {Writable} stream @param {number} dx @param {number} dy @param {Callback} [callback] */
  moveCursor: (stream, dx, dy, callback) => control(stream, [...move(dx, 'D', 'C'), ...move(dy, 'A', 'B')], callback),
  ...absentFunctions('readline', ['emitKeypressEvents']),
};
