'use strict';
// https://xhr.spec.whatwg.org/#interface-formdata

const { File, blobContents } = require('./blob.js');
const host = require('./host.js');
const { definePairIteration, withPair } = require('./pairs.js');
const { defineInterface, isObject, requireArguments, showAs, toUSVString, typeError } = require('./webidl.js');

/** @typedef {[name: string, value: string | InstanceType<typeof File>]} Entry */

/**
 * @param {string} member
 * @param {unknown[]} args
 * @returns {Entry}
 */
function toEntry(member, args) {
  requireArguments(args.length, 2, member);
  const [name, value, filename] = args;
  const contents = blobContents(value);
  if (!contents) {
    if (args.length > 2) throw typeError(member, "parameter 2 is not of type 'Blob'.");
    return [toUSVString(name), toUSVString(value)];
  }
  const file = value instanceof File ? value : undefined;
  if (file && filename === undefined) return [toUSVString(name), file];
  const options = { type: contents.type, lastModified: file?.lastModified };
  return [toUSVString(name), new File([contents.bytes], filename === undefined ? 'blob' : `${filename}`, options)];
}

/** @type {(value: unknown) => Entry[] | undefined} */
let entriesOf;

class FormData {
  /** @type {Entry[]} */
  #entries = [];

  static {
    entriesOf = (value) => (isObject(value) && #entries in value ? value.#entries : undefined);
    definePairIteration(this, (form) => form.#entries);
    showAs(this, (form) => {
      /** @param {Entry} entry */
      const summarize = ([name, first]) => [name, form.#valuesOf(name).length > 1 ? form.#valuesOf(name) : first];
      return Object.fromEntries(form.#entries.map(summarize));
    });
  }

  /**
   * @param {unknown} [form]
   * @param {unknown} [submitter]
   */
  constructor(form = undefined, submitter = undefined) {
    if (form === undefined) return;
    if (!host.fillFormData) throw typeError('FormData', "parameter 1 is not of type 'HTMLFormElement'.");
    host.fillFormData(this, form, submitter);
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {string[]} filename
   */
  append(name, value, ...filename) {
    this.#entries.push(toEntry('FormData.append', [name, value, ...filename].slice(0, arguments.length)));
  }

  /** @param {string} name */
  delete(name) {
    requireArguments(arguments.length, 1, 'FormData.delete');
    const unwanted = toUSVString(name);
    this.#entries = this.#entries.filter((entry) => entry[0] !== unwanted);
  }

  /** @param {string} name */
  get(name) {
    requireArguments(arguments.length, 1, 'FormData.get');
    return this.#valuesOf(name)[0] ?? null;
  }

  /** @param {string} name */
  getAll(name) {
    requireArguments(arguments.length, 1, 'FormData.getAll');
    return this.#valuesOf(name);
  }

  /** @param {string} name */
  has(name) {
    requireArguments(arguments.length, 1, 'FormData.has');
    return this.#valuesOf(name).length > 0;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {string[]} filename
   */
  set(name, value, ...filename) {
    const entry = toEntry('FormData.set', [name, value, ...filename].slice(0, arguments.length));
    this.#entries = withPair(this.#entries, ...entry);
  }

  /** @param {string} name */
  #valuesOf(name) {
    const wanted = toUSVString(name);
    return this.#entries.filter((entry) => entry[0] === wanted).map((entry) => entry[1]);
  }
}

defineInterface(FormData);

module.exports = { FormData, entriesOf };
