'use strict';
// The files of an input, and DataTransfer, which is the only way for a script to make a list of them.

const { defineInterface, internal, requireInternal, serializable } = require('#web/webidl.js');
const { defineList } = require('../base/indexed.js');

const FileList = defineList('FileList');

/** @param {object[]} files The list follows their changes. */
function fileListOf(files) {
  const list = new FileList(internal, () => files);
  serializable.set(list, { file: '#browser/controls/files.js', state: files });
  return list;
}

/** @type {Map<number, any>} By input. */
const chosen = new Map();

/** @param {number} input */
function filesOf(input) {
  if (!chosen.has(input)) chosen.set(input, fileListOf([]));
  return chosen.get(input);
}

/** @param {unknown} format */
const toType = (format) =>
  ({ text: 'text/plain', url: 'text/uri-list' })[`${format}`.toLowerCase()] ?? `${format}`.toLowerCase();

class DataTransferItemList {
  #files;
  #texts;

  /** @param {symbol} key @param {object[]} files @param {Map<string, string>} texts */
  constructor(key, files, texts) {
    requireInternal(key, 'DataTransferItemList');
    this.#files = files;
    this.#texts = texts;
  }

  get length() {
    return this.#files.length + this.#texts.size;
  }

  /** @param {object | string} data @param {string} [type] */
  add(data, type = undefined) {
    if (typeof data === 'object') this.#files.push(data);
    else this.#texts.set(toType(type), `${data}`);
  }

  clear() {
    this.#files.length = 0;
    this.#texts.clear();
  }
}

class DataTransfer {
  /** @type {object[]} */
  #files = [];
  /** @type {Map<string, string>} */
  #texts = new Map();
  #list = fileListOf(this.#files);
  #items = new DataTransferItemList(internal, this.#files, this.#texts);
  dropEffect = 'none';
  effectAllowed = 'none';

  get files() {
    return this.#list;
  }

  get items() {
    return this.#items;
  }

  get types() {
    return Object.freeze([...this.#texts.keys(), ...(this.#files.length > 0 ? ['Files'] : [])]);
  }

  /** @param {string} format */
  getData(format) {
    return this.#texts.get(toType(format)) ?? '';
  }

  /** @param {string} format @param {string} data */
  setData(format, data) {
    this.#texts.set(toType(format), `${data}`);
  }

  /** @param {string} [format] */
  clearData(format = undefined) {
    if (format === undefined) this.#texts.clear();
    else this.#texts.delete(toType(format));
  }
}
defineInterface(DataTransferItemList);
defineInterface(DataTransfer);

const deserialize = fileListOf;

module.exports = { DataTransfer, DataTransferItemList, FileList, chosen, deserialize, filesOf };
