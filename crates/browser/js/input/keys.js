'use strict';
// The keys of a US keyboard.

/** @typedef {{ key: string, code: string, keyCode: number, location?: number }} Key */

/** @type {[characters: string, code: string, keyCode: number][]} */
const CHARACTER_KEYS = [
  ['\b', 'Backspace', 8],
  ['\t', 'Tab', 9],
  ['\r\n', 'Enter', 13],
  ['\x1b', 'Escape', 27],
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
];
const SHIFTED_DIGITS = ')!@#$%^&*(';
/** @type {Record<string, number>} */
const OTHER_KEYS = {
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
};
/** @type {Record<string, [field: string, keyCode: number]>} */
const MODIFIERS = { Shift: ['shiftKey', 16], Control: ['ctrlKey', 17], Alt: ['altKey', 18], Meta: ['metaKey', 91] };

/**
 * @param {string} name A character, or a name such as `Enter`.
 * @returns {Key | null} null if there is no such key
 */
function keyFor(name) {
  if (Object.hasOwn(MODIFIERS, name))
    return { key: name, code: `${name}Left`, keyCode: MODIFIERS[name][1], location: 1 };
  if (Object.hasOwn(OTHER_KEYS, name)) return { key: name, code: name, keyCode: OTHER_KEYS[name] };
  const upper = name.toUpperCase();
  if (/^[a-z]$/i.test(name)) return { key: name, code: `Key${upper}`, keyCode: upper.charCodeAt(0) };
  const digit = /^\d$/.test(name) ? Number(name) : name.length === 1 ? SHIFTED_DIGITS.indexOf(name) : -1;
  if (digit >= 0) return { key: name, code: `Digit${digit}`, keyCode: 48 + digit };
  const [characters, code, keyCode] =
    CHARACTER_KEYS.find((each) => (name.length === 1 ? each[0].includes(name) : each[1] === name)) ?? [];
  if (!characters || !code || !keyCode) return null;
  return { key: characters < ' ' ? code : name.length === 1 ? name : characters[0], code, keyCode };
}

module.exports = { MODIFIERS, keyFor };
