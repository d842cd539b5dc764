'use strict';
// https://drafts.csswg.org/css-font-loading/
// A font loads when a script asks for it. Text is never measured in it, so using it in a style loads nothing.

const { decodeUtf8 } = require('#web/encoding.native');
const { Event, EventTarget, defineEventHandlers, fire } = require('#web/events.js');
const { promiseReject, promiseThen, withResolvers } = require('#web/intrinsics.js');
const { defineInterface, internal, requireArguments, requireInternal, typeError } = require('#web/webidl.js');
const { domError, domException, include } = require('../base/idl.js');
const { defineEvent } = require('../events/ui-events.js');
const { parseFont } = require('../style/values.native');
const { queueTask } = require('../tasks.native');
const { page, resolveUrl } = require('../tree/page.js');
const { fontFaceRules } = require('./font-rules.js');
const { fetchResource } = require('./resource.js');

/** @type {Record<string, string>} With their initial values. */
const DESCRIPTORS = {
  family: '',
  style: 'normal',
  weight: 'normal',
  stretch: 'normal',
  unicodeRange: 'U+0-10FFFF',
  featureSettings: 'normal',
  display: 'auto',
};
const SIGNATURES = ['wOFF', 'wOF2', 'OTTO', 'true', 'ttcf', '\0\x01\0\0'];

const FontFaceSetLoadEvent = defineEvent('FontFaceSetLoadEvent', Event, { fontfaces: null });

/** @param {Uint8Array} bytes */
const isFont = (bytes) => SIGNATURES.includes(decodeUtf8(bytes.subarray(0, 4)));
/** @param {string} family */
const plainName = (family) =>
  family
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2')
    .toLowerCase();

/** @type {(face: FontFace) => Record<string, string>} */
let descriptorsOf;

class FontFace {
  /** @type {Record<string, string>} */
  #descriptors = {};
  #status = 'unloaded';
  /** @type {string[]} */
  #urls = [];
  /** @type {unknown} */
  #error;
  /** @type {PromiseWithResolvers<FontFace> | undefined} Made when it is read, so that no failure goes unhandled before. */
  #loaded;

  static {
    descriptorsOf = (face) => face.#descriptors;
  }

  /** @param {string} family @param {any} source @param {Record<string, unknown>} [descriptors] */
  constructor(family, source, descriptors = undefined) {
    requireArguments(arguments.length, 2, 'FontFace');
    for (const name in DESCRIPTORS) this.#descriptors[name] = `${descriptors?.[name] ?? DESCRIPTORS[name]}`;
    this.#descriptors.family = `${family}`;
    if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer) {
      const { buffer = source, byteOffset } = /** @type {any} */ (source);
      const isValid = isFont(new Uint8Array(buffer, byteOffset));
      this.#settle(isValid ? null : domException('SyntaxError', 'Invalid font data in ArrayBuffer.'));
    } else if (/^\s*(url|local)\(/i.test(source)) {
      this.#urls = Array.from(`${source}`.matchAll(/url\(\s*(["']?)(.*?)\1\s*\)/gi), (match) => match[2]);
    } else {
      const problem = `The source provided ('${source}') could not be parsed as a value list.`;
      this.#settle(domException('SyntaxError', problem));
    }
  }

  /** @param {unknown} error */
  #settle(error) {
    [this.#status, this.#error] = [error ? 'error' : 'loaded', error];
    if (this.#loaded) queueTask('dom-manipulation', () => this.#notify());
    noteStatus(this);
  }

  #notify() {
    if (this.#status === 'loaded') this.#loaded?.resolve(this);
    if (this.#status === 'error') this.#loaded?.reject(this.#error);
  }

  #fetchNext() {
    const url = this.#urls.length > 0 && resolveUrl(this.#urls.shift() ?? '');
    if (!url) return this.#settle(domException('NetworkError', 'A network error occurred.'));
    fetchResource(url, 'response', ({ isFound, bytes }) =>
      isFound && isFont(bytes) ? this.#settle(null) : this.#fetchNext(),
    );
  }

  get status() {
    return this.#status;
  }

  get loaded() {
    if (!this.#loaded) {
      this.#loaded = withResolvers();
      this.#notify();
    }
    return this.#loaded.promise;
  }

  load() {
    if (this.#status === 'unloaded') {
      this.#status = 'loading';
      noteStatus(this);
      this.#fetchNext();
    }
    return this.loaded;
  }
}

for (const name in DESCRIPTORS) {
  include(FontFace, {
    get [name]() {
      return descriptorsOf(/** @type {any} */ (this))[name];
    },
    /** @param {unknown} value */
    set [name](value) {
      descriptorsOf(/** @type {any} */ (this))[name] = `${value}`;
    },
  });
}

/** @type {Set<FontFace>} */
const added = new Set();
/** @type {Map<number, FontFace>} By rule. */
const ofRules = new Map();
/** @type {Set<FontFace>} The faces of the set that have begun to load since it was last idle. */
const loading = new Set();
/** @type {PromiseWithResolvers<FontFaceSet>} */
let ready = withResolvers();
let isReady = false;

function allFaces() {
  const connected = fontFaceRules().map(({ rule, source, descriptors }) => {
    if (!ofRules.has(rule)) ofRules.set(rule, new FontFace(descriptors.family, source, descriptors));
    return /** @type {FontFace} */ (ofRules.get(rule));
  });
  return new Set([...connected, ...added]);
}

/** @param {string} type @param {FontFace[]} fontfaces */
const fireLoadEvent = (type, fontfaces) => fire(fonts, new FontFaceSetLoadEvent(type, { fontfaces }));

/** @param {FontFace} face */
function noteStatus(face) {
  if (face.status !== 'loading') return void (loading.has(face) && queueTask('dom-manipulation', settleSet));
  if (!allFaces().has(face)) return;
  if (isReady) [ready, isReady] = [withResolvers(), false];
  if (loading.size === 0) queueTask('dom-manipulation', () => fireLoadEvent('loading', []));
  loading.add(face);
}

function settleSet() {
  const having = (/** @type {string} */ status) => [...loading].filter((face) => face.status === status);
  if (!page.hasLoaded || having('loading').length > 0) return;
  const [loaded, failed, wasLoading] = [having('loaded'), having('error'), loading.size > 0];
  loading.clear();
  if (wasLoading) fireLoadEvent('loadingdone', loaded);
  if (failed.length > 0) fireLoadEvent('loadingerror', failed);
  isReady = loading.size === 0;
  if (isReady) ready.resolve(fonts);
}

/** The faces that text in a font would use: of each family, those nearest in style and then in weight. @param {string} font */
function facesFor(font) {
  const [, traits, families] = /^(.*?)[\d.e+-]+px (.*)$/.exec(parseFont(font, 10) ?? '') ?? [];
  if (!families) return null;
  /** @param {string} text */
  const weightsIn = (text) => text.match(/\d+/g)?.map(Number) ?? [text.includes('bold') ? 700 : 400];
  const [weight] = weightsIn(traits);
  /** @param {FontFace} face */
  const distance = (face) => {
    const { style, weight: range } = descriptorsOf(face);
    const [lightest, heaviest = lightest] = weightsIn(range);
    const isSlanted = /italic|oblique/.test(traits);
    return Math.max(lightest - weight, weight - heaviest, 0) + (isSlanted === (style === 'normal') ? 1000 : 0);
  };
  return families.split(',').flatMap((family) => {
    const named = [...allFaces()].filter((face) => plainName(descriptorsOf(face).family) === plainName(family));
    return named.filter((face) => distance(face) === Math.min(...named.map(distance)));
  });
}

/** @param {unknown} face @param {string} method */
function faceArgument(face, method) {
  if (face instanceof FontFace) return face;
  throw typeError(`FontFaceSet.${method}`, "parameter 1 is not of type 'FontFace'.");
}

class FontFaceSet extends EventTarget {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'FontFaceSet');
    super();
  }

  get ready() {
    if (page.hasLoaded && !isReady && loading.size === 0) settleSet();
    return ready.promise;
  }

  get status() {
    return loading.size > 0 ? 'loading' : 'loaded';
  }

  get size() {
    return allFaces().size;
  }

  /** @param {unknown} face */
  add(face) {
    const own = faceArgument(face, 'add');
    added.add(own);
    if (own.status === 'loading') noteStatus(own);
    return this;
  }

  clear() {
    added.clear();
  }

  /** @param {unknown} face */
  delete(face) {
    return added.delete(faceArgument(face, 'delete'));
  }

  /** @param {unknown} face */
  has(face) {
    return allFaces().has(faceArgument(face, 'has'));
  }

  entries() {
    return allFaces().entries();
  }

  values() {
    return allFaces().values();
  }

  /** @param {Function} callback @param {unknown} [thisArg] */
  forEach(callback, thisArg = undefined) {
    for (const face of allFaces()) callback.call(thisArg, face, face, this);
  }

  /** @param {string} font */
  check(font) {
    const faces = facesFor(`${font}`);
    if (!faces) throw domError('SyntaxError', 'FontFaceSet.check', `Could not resolve '${font}' as a font.`);
    return faces.every((face) => face.status === 'loaded');
  }

  /** @param {string} font */
  load(font) {
    const faces = facesFor(`${font}`);
    if (!faces) return promiseReject(domException('SyntaxError', `Could not resolve '${font}' as a font.`));
    const { promise, resolve, reject } = withResolvers();
    let left = faces.length;
    for (const face of faces) promiseThen(face.load(), () => --left || resolve(faces), reject);
    if (left === 0) resolve(faces);
    return promise;
  }
}

const { values } = FontFaceSet.prototype;
Object.assign(FontFaceSet.prototype, { keys: values, [Symbol.iterator]: values });
defineInterface(FontFace);
defineInterface(FontFaceSet);
defineEventHandlers(FontFaceSet.prototype, ['loading', 'loadingdone', 'loadingerror']);

page.settleFonts = () => void queueTask('dom-manipulation', settleSet);

/** @type {FontFaceSet} */
const fonts = new FontFaceSet(internal);

module.exports = { FontFace, FontFaceSet, FontFaceSetLoadEvent, fonts };
