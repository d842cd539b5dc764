'use strict';

const { validateObject } = require('../internal/validate.js');

/**
 * @param {Partial<import('./posix.js').ParsedPath>} parts
 * @param {string} separator
 */
function format(parts, separator) {
  validateObject(parts, 'pathObject');
  const { root, dir, base, name, ext } = parts;
  const file = base || `${name || ''}${ext && ext[0] !== '.' ? '.' : ''}${ext || ''}`;
  if (dir && dir !== root) return `${dir}${separator}${file}`;
  return `${dir || root || ''}${file}`;
}

module.exports = { format };
