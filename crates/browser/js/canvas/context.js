'use strict';
// The 2D context: https://html.spec.whatwg.org/#2dcontext
// It keeps all the state that a script can read back, and checks each call. It paints nothing.

const { unsupported } = require('#web/runtime.native');
const {
  defineInterface,
  internal,
  isObject,
  requireArguments,
  requireInternal,
  toSequence,
  typeError,
} = require('#web/webidl.js');
const { domError, illegalInvocation, include, toKeyword, toText } = require('../base/idl.js');
const { toMatrix2d } = require('../style/matrix-init.js');
const { from2d, invert, multiply2d, to2d } = require('../style/matrix-math.js');
const { IDENTITY_2D, canvasPath, stepsOf, toNumbers, transformed } = require('./path.js');
const { isInFill, isInStroke } = require('./paths.native');
const { ATTRIBUTES, CanvasGradient, CanvasPattern } = require('./styles.js');

/**
 * @import { Step } from './paths.native'
 * @typedef {object} Canvas
 * @property {object} object
 * @property {(property: 'color' | 'font-size') => string} style
 * @typedef {{ canvas: Canvas, settings: object, state: Record<string, any>, saved: Record<string, any>[], steps: Step[] }} Context
 */

/** What a canvas has that is in no page. */
const DEFAULT_STYLE = { color: 'black', 'font-size': '10px' };
const INITIAL = {
  ...Object.fromEntries(Object.entries(ATTRIBUTES).map(([name, [initial]]) => [name, initial])),
  transform: IDENTITY_2D,
  dashes: [],
};

const blank = () => ({ state: { ...INITIAL }, saved: [], steps: [] });

/** @type {WeakMap<object, Context>} */
const contexts = new WeakMap();
/** @param {object} object */
const contextOf = (object) => contexts.get(object) ?? illegalInvocation();

/** @param {object} object */
function resetContext(object) {
  Object.assign(contextOf(object), blank());
}

/** @param {string} member @returns {never} */
function readPixels(member) {
  unsupported(
    `Reading the pixels of a canvas, as ${member.split('.')[1]}() does,`,
    `give ${member.split('.')[0]}.prototype a stand-in for it`,
  );
}

/** @param {unknown[]} given @param {number} count @param {string} member */
function finiteNumbers(given, count, member) {
  const numbers = toNumbers(given, count, member);
  if (!numbers) throw typeError(member, 'The provided double value is non-finite.');
  return numbers;
}

/** @param {unknown} rule @param {string} member */
const isEvenOdd = (rule, member) =>
  toKeyword(rule ?? 'nonzero', ['nonzero', 'evenodd'], 'CanvasFillRule', member) === 'evenodd';

/** Takes a `Path2D` from the front of the arguments, if there is one. @param {Context} context @param {unknown[]} given */
function takePath({ steps, state }, given) {
  const own = stepsOf(given[0]);
  if (own) given.shift();
  return own ? transformed(own, state.transform) : steps;
}

/** @param {Context} context @param {number[] | null} matrix */
function applyTransform({ state }, matrix) {
  if (matrix) state.transform = multiply2d(state.transform, matrix);
}

/** @param {number} count @param {(numbers: number[]) => number[]} toMatrix @returns {Method} */
const transformation = (count, toMatrix) => (context, given, member) => {
  const numbers = toNumbers(given, count, member);
  // Chromium keeps these arguments in single precision.
  applyTransform(context, numbers && toMatrix(numbers.map(Math.fround)));
};

/** @param {number} count @returns {Method} for a call that only paints */
const painting = (count) => (_, given, member) => requireArguments(given.length, count, member);

/** @type {Method} */
function fill(_, given, member) {
  if (given.length > 1 && !stepsOf(given[0])) throw typeError(member, "parameter 1 is not of type 'Path2D'.");
  isEvenOdd(given[stepsOf(given[0]) ? 1 : 0], member);
}

/** @typedef {(context: Context, given: any[], member: string) => any} Method */

/** @type {Record<string, Method>} */
const METHODS = {
  getContextAttributes: ({ settings }) => ({ ...settings }),
  isContextLost: () => false,
  save: ({ saved, state }) => void saved.push({ ...state }),
  restore: (context) => void (context.state = context.saved.pop() ?? context.state),
  reset: (context) => void Object.assign(context, blank()),

  scale: transformation(2, ([x, y]) => [x, 0, 0, y, 0, 0]),
  translate: transformation(2, ([x, y]) => [1, 0, 0, 1, x, y]),
  transform: transformation(6, (matrix) => matrix),
  rotate(context, given, member) {
    const [angle] = toNumbers(given, 1, member) ?? [0];
    applyTransform(context, [Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0]);
  },
  resetTransform: ({ state }) => void (state.transform = IDENTITY_2D),
  setTransform({ state }, given, member) {
    if (given.length < 6 && !isObject(given[0] ?? {}))
      throw typeError(member, "The provided value is not of type 'DOMMatrixInit'.");
    const matrix = toNumbers(given.length < 6 ? toMatrix2d(given[0], member) : given, 6, member);
    if (matrix) state.transform = matrix.map(Math.fround);
  },
  getTransform: ({ state }) => new (require('../style/matrix.js').DOMMatrix)(state.transform),

  getLineDash: ({ state }) => [...state.dashes],
  setLineDash({ state }, given, member) {
    requireArguments(given.length, 1, member);
    const lengths = toSequence(given[0], member, (length) => Math.fround(length));
    if (lengths.every((length) => length >= 0 && length < Infinity))
      state.dashes = lengths.length % 2 ? [...lengths, ...lengths] : lengths;
  },

  createLinearGradient: (_, given, member) => finiteNumbers(given, 4, member) && new CanvasGradient(internal),
  createConicGradient: (_, given, member) => finiteNumbers(given, 3, member) && new CanvasGradient(internal),
  createRadialGradient(_, given, member) {
    const [, , first, , , second] = finiteNumbers(given, 6, member);
    if (first >= 0 && second >= 0) return new CanvasGradient(internal);
    throw domError('IndexSizeError', member, `The ${first < 0 ? 'r0' : 'r1'} provided is less than 0.`);
  },
  createPattern(_, given, member) {
    requireArguments(given.length, 2, member);
    const [isReady, repetition] = [require('./sources.js').isUsable(given[0], member), toText(given[1])];
    if (/^(|repeat|repeat-[xy]|no-repeat)$/.test(repetition)) return isReady ? new CanvasPattern(internal) : null;
    const problem = `The provided type ('${repetition}') is not one of 'repeat', 'no-repeat', 'repeat-x', or 'repeat-y'.`;
    throw domError('SyntaxError', member, problem);
  },

  beginPath: (context) => void (context.steps = []),
  clearRect: painting(4),
  fillRect: painting(4),
  strokeRect: painting(4),
  fillText: painting(3),
  strokeText: painting(3),
  drawFocusIfNeeded: painting(1),
  fill,
  clip: fill,
  stroke(_, given, member) {
    if (given.length > 0 && !stepsOf(given[0])) throw typeError(member, "parameter 1 is not of type 'Path2D'.");
  },
  drawImage(_, given, member) {
    requireArguments(given.length, 3, member);
    if (given.length < 9 && given.length !== 3 && given.length !== 5)
      throw typeError(member, 'Overload resolution failed.');
    require('./sources.js').isUsable(given[0], member);
  },

  isPointInPath(context, given, member) {
    const [steps, point] = [takePath(context, given), toNumbers(given, 2, member)];
    return point !== null && isInFill(steps, point[0], point[1], isEvenOdd(given[2], member));
  },
  isPointInStroke(context, given, member) {
    const [steps, point] = [takePath(context, given), toNumbers(given, 2, member)];
    const { transform, lineWidth, lineCap, lineJoin, miterLimit, lineDashOffset, dashes } = context.state;
    // The pen has its width in the present coordinates.
    const inverse = invert(from2d(transform));
    if (!point || !inverse) return false;
    const [, , , , x, y] = multiply2d(to2d(inverse), [0, 0, 0, 0, ...point]);
    const own = transformed(steps, to2d(inverse));
    return isInStroke(own, x, y, [lineWidth, lineCap, lineJoin, miterLimit], [lineDashOffset, dashes]);
  },
  measureText(context, given, member) {
    requireArguments(given.length, 1, member);
    return require('./text.js').measure(`${given[0]}`, context.state);
  },

  createImageData(_, given, member) {
    const { ImageData, checkSize } = require('./image-data.js');
    if (given.length === 1) return new ImageData(toImageData(given[0], member).width, given[0].height);
    const size = finiteNumbers(given, 2, member).map((side) => Math.abs(Math.trunc(side)));
    checkSize(size, member);
    return new ImageData(...size, given[2]);
  },
  putImageData(_, given, member) {
    requireArguments(given.length, 3, member);
    toImageData(given[0], member);
  },
  getImageData: (_context, _given, member) => readPixels(member),
};

/** @param {unknown} value @param {string} member */
function toImageData(value, member) {
  if (value instanceof require('./image-data.js').ImageData) return value;
  throw typeError(member, "parameter 1 is not of type 'ImageData'.");
}

/** @param {string} name */
function defineContext(name) {
  const Class = class {
    /** @param {symbol} key @param {Canvas} canvas @param {any} [options] */
    constructor(key, canvas, options) {
      requireInternal(key, name);
      const { alpha = true, colorSpace = 'srgb', desynchronized, willReadFrequently } = Object(options);
      const settings = {
        alpha: !!alpha,
        colorSpace: `${colorSpace}`,
        colorType: 'unorm8',
        desynchronized: !!desynchronized,
        toneMapping: { mode: 'standard' },
        willReadFrequently: !!willReadFrequently,
      };
      contexts.set(this, { canvas, settings, ...blank() });
    }

    get canvas() {
      return contextOf(this).canvas.object;
    }
  };
  const attributes = Object.entries(ATTRIBUTES).map(([attribute, [, convert]]) => ({
    get [attribute]() {
      return contextOf(this).state[attribute];
    },
    /** @param {unknown} value */
    set [attribute](value) {
      const { state, canvas } = contextOf(this);
      if (value !== state[attribute]) state[attribute] = convert(value, canvas) ?? state[attribute];
    },
  }));
  const methods = Object.entries(METHODS).map(([method, run]) => ({
    /** @param {unknown[]} given */
    [method](...given) {
      return run(contextOf(this), given, `${name}.${method}`);
    },
  }));
  const path = canvasPath(name, (object) => {
    const { steps, state } = contextOf(object);
    return { steps, transform: state.transform };
  });
  include(Class, ...attributes, ...methods, ...path);
  defineInterface(Object.defineProperty(Class, 'name', { value: name }));
  return Class;
}

module.exports = {
  CanvasRenderingContext2D: defineContext('CanvasRenderingContext2D'),
  DEFAULT_STYLE,
  OffscreenCanvasRenderingContext2D: defineContext('OffscreenCanvasRenderingContext2D'),
  readPixels,
  resetContext,
};
