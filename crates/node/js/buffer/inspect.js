'use strict';

const { inspect } = require('#web/inspect.js');
const { rangeOf } = require('./bytes.js');

/**
 * `<Buffer 68 69>`, with any properties that were added to it.
 * @param {Uint8Array} buffer @param {number} maxBytes @param {{ showHidden?: boolean }} [options]
 */
function describeBuffer(buffer, maxBytes, options) {
  const shown = rangeOf(buffer, 0, Math.min(maxBytes, buffer.length));
  const hidden = buffer.length - shown.length;
  let text = shown.toString('hex').replace(/..(?!$)/g, '$& ');
  if (hidden > 0) text += ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}`;

  const keys = Reflect.ownKeys(buffer)
    .slice(buffer.length)
    .filter((key) => options?.showHidden || Object.prototype.propertyIsEnumerable.call(buffer, key));
  if (options && keys.length > 0) {
    const added = Object.fromEntries(keys.map((key) => [key, Reflect.get(buffer, key)]));
    const braced = inspect(added, { ...options, breakLength: Infinity, compact: true });
    text += `${buffer.length > 0 ? ', ' : ''}${braced.slice('{ '.length, -' }'.length)}`;
  }
  const { constructor } = buffer;
  const isNamed = typeof constructor === 'function' && Object.hasOwn(constructor, 'name');
  return `<${isNamed ? constructor.name : 'Buffer'} ${text}>`;
}

module.exports = { describeBuffer };
