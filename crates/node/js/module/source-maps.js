'use strict';
// The support for source maps that a program can turn on. As in Node, it holds for the files loaded from then on.

const { invalidArgType } = require('../internal/errors.js');
const { validateBoolean, validateObject } = require('../internal/validate.js');
const native = require('./source-maps.native');

/** @type {Readonly<{ __proto__: null, enabled: boolean, nodeModules: boolean, generatedCode: boolean }>} */
let support = Object.freeze({ __proto__: null, enabled: false, nodeModules: false, generatedCode: false });

/** @type {Map<string, SourceMap>} By their JSON. */
const found = new Map();

/** @param {object} payload */
function copyOf(payload) {
  if (typeof payload !== 'object' || payload === null) throw invalidArgType('payload', 'Object', payload);
  return JSON.parse(JSON.stringify(payload));
}

class SourceMap {
  #payload;
  #lineLengths;
  /** @type {ReturnType<typeof native.decode> | undefined} */
  #entries;

  /**
   * @param {object} payload
   * @param {{ lineLengths?: number[] }} [options]
   */
  constructor(payload, { lineLengths } = {}) {
    this.#payload = copyOf(payload);
    this.#lineLengths = Array.isArray(lineLengths) && lineLengths.length > 0 ? [...lineLengths] : undefined;
  }

  get payload() {
    return copyOf(this.#payload);
  }

  get lineLengths() {
    return this.#lineLengths?.slice();
  }

  /**
   * The last mapping at or before a position. Both count from 0.
   * @param {number} line
   * @param {number} column
   */
  findEntry(line, column) {
    const entries = (this.#entries ??= native.decode(JSON.stringify({ ...this.#payload, sourceRoot: undefined })));
    let [low, high] = [0, entries.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((entries[middle][0] - line || entries[middle][1] - column) > 0) high = middle;
      else low = middle + 1;
    }
    if (low === 0) return {};
    const [generatedLine, generatedColumn, original] = entries[low - 1];
    const [originalSource, originalLine, originalColumn, name] = original ?? [];
    return { generatedLine, generatedColumn, originalSource, originalLine, originalColumn, name };
  }

  /**
   * Where a position of a call site came from. Both count from 1.
   * @param {number} line
   * @param {number} column
   */
  findOrigin(line, column) {
    const {
      generatedLine = 0,
      generatedColumn = 0,
      originalLine = 0,
      originalColumn = 0,
      originalSource,
      name,
    } = this.findEntry(line - 1, column - 1);
    if (originalSource === undefined) return {};
    return {
      name,
      fileName: originalSource,
      lineNumber: originalLine + line - generatedLine,
      columnNumber: originalColumn + column - generatedColumn,
    };
  }
}

/**
 * Node gives each source as an absolute URL.
 * @param {string} json
 * @param {string} base The URL of the map.
 */
function parsePayload(json, base) {
  const { URL } = require('#web/url.js');
  const payload = JSON.parse(json);
  const resolve = (/** @type {string} */ source) => new URL(`${payload.sourceRoot ?? ''}${source}`, base).href;
  return payload.sources ? { ...payload, sources: payload.sources.map(resolve), sourceRoot: '' } : payload;
}

/** @param {string} name The path or the file URL of a module. */
function findSourceMap(name) {
  if (typeof name !== 'string') return undefined;
  const { fileUrlOf, pathOfFileUrl } = require('../modules/resolve.native');
  const otherName = name.startsWith('/') ? fileUrlOf(name) : pathOfFileUrl(name);
  const [json, path] = native.find(name) ?? native.find(otherName ?? name) ?? [];
  if (json === undefined || path === undefined) return undefined;
  if (!found.has(path + json)) found.set(path + json, new SourceMap(parsePayload(json, fileUrlOf(path))));
  return found.get(path + json);
}

/**
 * @param {boolean} enabled
 * @param {{ nodeModules?: boolean, generatedCode?: boolean }} [options]
 */
function setSourceMapsSupport(enabled, options = {}) {
  validateBoolean(enabled, 'enabled');
  validateObject(options, 'options');
  const { nodeModules = false, generatedCode = false } = options;
  validateBoolean(nodeModules, 'options.nodeModules');
  validateBoolean(generatedCode, 'options.generatedCode');
  support = Object.freeze({ __proto__: null, enabled, nodeModules, generatedCode });
  native.setSupport(enabled ? native.mapStack : undefined, nodeModules);
}

module.exports = { SourceMap, findSourceMap, getSourceMapsSupport: () => support, setSourceMapsSupport };
