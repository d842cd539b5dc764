'use strict';
// Terminal colours, and which kind of value gets which. Programs may change or replace both tables.

const HUES = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'];

const ALIASES = {
  gray: ['grey', 'blackBright'],
  bgGray: ['bgGrey', 'bgBlackBright'],
  dim: ['faint'],
  strikethrough: ['crossedout', 'strikeThrough', 'crossedOut'],
  hidden: ['conceal'],
  inverse: ['swapColors', 'swapcolors'],
  doubleunderline: ['doubleUnderline'],
};

function createColors() {
  /** @type {Record<string, [on: number, off: number]>} */
  const colors = Object.create(null);
  Object.assign(colors, {
    reset: [0, 0],
    bold: [1, 22],
    dim: [2, 22],
    italic: [3, 23],
    underline: [4, 24],
    blink: [5, 25],
  });
  Object.assign(colors, { inverse: [7, 27], hidden: [8, 28], strikethrough: [9, 29], doubleunderline: [21, 24] });
  /**
   * @param {string[]} names
   * @param {number} firstCode
   */
  const addInkAndBackground = (names, firstCode) => {
    names.forEach((name, index) => (colors[name] = [firstCode + index, 39]));
    names.forEach(
      (name, index) => (colors[`bg${name[0].toUpperCase()}${name.slice(1)}`] = [firstCode + 10 + index, 49]),
    );
  };
  addInkAndBackground(HUES, 30);
  Object.assign(colors, { framed: [51, 54], overlined: [53, 55] });
  addInkAndBackground(['gray', ...HUES.slice(1).map((hue) => `${hue}Bright`)], 90);
  for (const [name, aliases] of Object.entries(ALIASES)) {
    for (const alias of aliases) {
      Object.defineProperty(colors, alias, {
        configurable: true,
        get: () => colors[name],
        set(codes) {
          colors[name] = codes;
        },
      });
    }
  }
  return colors;
}

/**
 * @param {string} text
 * @param {string} colour
 */
function inColour(text, colour) {
  const codes = palette.colors[colour];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}

/** @param {string} literal */
function highlightRegExp(literal) {
  const { colors } = highlightRegExp;
  const tokens = require('./regexp.js').tokenize(literal);
  return tokens.map(([text, shade]) => inColour(text, colors[shade % colors.length])).join('');
}
highlightRegExp.colors = ['green', 'red', 'yellow', 'cyan', 'magenta'];

const palette = {
  colors: createColors(),
  /** @type {Record<string, string | ((text: string) => string) | undefined>} */
  styles: Object.assign(Object.create(null), {
    special: 'cyan',
    number: 'yellow',
    bigint: 'yellow',
    boolean: 'yellow',
    undefined: 'grey',
    null: 'bold',
    string: 'green',
    symbol: 'green',
    date: 'magenta',
    regexp: highlightRegExp,
    module: 'underline',
  }),
  /** @type {import('./index.js').Stylize} */
  paint(text, style) {
    const colour = palette.styles[style];
    if (colour === undefined) return text;
    return typeof colour === 'function' ? colour(text) : inColour(text, colour);
  },
};

module.exports = palette;
