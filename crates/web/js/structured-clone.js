'use strict';
// https://html.spec.whatwg.org/#safe-passing-of-structured-data
//
// A value is flattened to tokens that JSON can carry, so that it can cross to another heap. A string, boolean, null
// or plain number is its own token. Anything else is an array: a tag and its fields. Objects are numbered as they are
// met, and a later meeting is `['seen', number]`. A container's contents follow it, up to `['end']`.

const { VIEW_CLASSES } = require('./bytes.js');
const host = require('./host.js');
const { describe, hasSlots } = require('./intl/slots.js');
const { aliasOf, kindOf } = require('./values.native');
const {
  domException,
  interfaceOf,
  requireArguments,
  serializable,
  toDictionary,
  toSequence,
  typeError,
  isObject,
} = require('./webidl.js');

/**
 * @typedef {string | number | boolean | null} Scalar
 * @typedef {Scalar | [tag: string, ...fields: Scalar[]]} Token
 * @typedef {{ tokens: Token[], buffers: ArrayBuffer[], ports: number[] }} Serialized
 * @typedef {Iterable<unknown> | { transfer?: Iterable<unknown> } | null} TransferOptions
 *
 * @typedef {object} PortTransfer How the host moves its message ports.
 * @property {(value: object) => boolean} isPort
 * @property {(port: object) => boolean} isDetached
 * @property {(port: object) => number} detach
 * @property {(id: number) => object} adopt
 */

/** @type {Record<string, new (message?: string) => Error>} */
const ERROR_CLASSES = { Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

/** @type {Record<string, { valueOf(): unknown }>} */
const BOX_PROTOTYPES = {
  BigInt: BigInt.prototype,
  Boolean: Boolean.prototype,
  Number: Number.prototype,
  String: String.prototype,
};

const UNSUPPORTED_TYPE = 'Cannot clone object of unsupported type.';

/** @type {WeakSet<object>} What Node's `markAsUncloneable` was given. */
const uncloneable = new WeakSet();

/** @type {PortTransfer | undefined} */
let portTransfer;

/** @param {PortTransfer} transfer */
function setPortTransfer(transfer) {
  portTransfer = transfer;
}

/** @param {string} member @param {string} problem */
const dataCloneError = (member, problem) => domException(member, problem, 'DataCloneError');

class Serializer {
  /** @type {Token[]} */
  tokens = [];
  /** @type {ArrayBuffer[]} */
  buffers = [];
  /** @type {Map<object, number>} */
  #seen = new Map();
  #member;

  /**
   * @param {object[]} transferred Numbered first, since the receiver has them before it reads a token.
   * @param {string} member
   */
  constructor(transferred, member) {
    for (const object of transferred) this.#seen.set(object, this.#seen.size);
    this.#member = member;
  }

  /** @param {unknown} value */
  write(value) {
    switch (typeof value) {
      case 'string':
      case 'boolean':
        return this.#emit(value);
      case 'undefined':
        return this.#emit(['undefined']);
      case 'bigint':
        return this.#emit(['bigint', `${value}`]);
      case 'number':
        if (Object.is(value, -0)) return this.#emit(['number', '-0']);
        return this.#emit(Number.isFinite(value) ? value : ['number', `${value}`]);
      case 'object':
        return value === null ? this.#emit(null) : this.#writeObject(value);
      default:
        throw this.#cloneError(String(value));
    }
  }

  /** @param {Token} token */
  #emit(token) {
    this.tokens.push(token);
  }

  /** @param {string} what */
  #cloneError(what) {
    return dataCloneError(this.#member, `${what} could not be cloned.`);
  }

  /**
   * @param {object} object
   * @returns {void}
   */
  #writeObject(object) {
    const number = this.#seen.get(object);
    if (number !== undefined) return this.#emit(['seen', number]);
    this.#seen.set(object, this.#seen.size);

    // A list such as a FileList is a proxy here.
    const kind = serializable.has(object) ? 'Object' : kindOf(object);
    switch (kind) {
      case 'Object': {
        if (hasSlots(object)) throw this.#cloneError(describe(object));
        if (uncloneable.has(object)) throw dataCloneError(this.#member, UNSUPPORTED_TYPE);
        const hidden = serializable.get(object);
        if (hidden) {
          this.#emit(['Serializable', hidden.file]);
          return this.write(hidden.state);
        }
        const name = interfaceOf(object);
        return name ? this.#writePlatformObject(object, name) : this.#writeProperties(['Object'], object);
      }
      case 'Array':
        return this.#writeProperties(['Array', /** @type {unknown[]} */ (object).length], object);
      case 'Map':
        return this.#writeItems('Map', [...Map.prototype.entries.call(object)].flat());
      case 'Set':
        return this.#writeItems('Set', [...Set.prototype.values.call(object)]);
      case 'Date':
        return this.#emit(['Date', `${Date.prototype.getTime.call(object)}`]);
      case 'RegExp':
        return this.#emit(['RegExp', /** @type {RegExp} */ (object).source, /** @type {RegExp} */ (object).flags]);
      case 'Error':
        return this.#writeError(/** @type {Error} */ (object));
      case 'ArrayBuffer':
        return this.#writeBuffer(/** @type {ArrayBuffer} */ (object));
      case 'SharedArrayBuffer':
        if (!host.sharesMemory) break;
        this.buffers.push(/** @type {never} */ (aliasOf(/** @type {SharedArrayBuffer} */ (object))));
        return this.#emit(['ArrayBuffer', null]);
    }
    if (ArrayBuffer.isView(object)) {
      this.#emit(['View', kind, object.byteOffset, 'length' in object ? Number(object.length) : object.byteLength]);
      return this.write(object.buffer);
    }
    if (!Object.hasOwn(BOX_PROTOTYPES, kind)) throw this.#cloneError(`#<${kind === 'Proxy' ? 'Object' : kind}>`);
    this.#emit(['Box']);
    this.write(BOX_PROTOTYPES[kind].valueOf.call(object));
  }

  /**
   * @param {Token} opening
   * @param {object} object
   */
  #writeProperties(opening, object) {
    this.#emit(opening);
    for (const key of Object.keys(object)) {
      // A getter that ran earlier may have deleted it.
      if (!Object.hasOwn(object, key)) continue;
      this.#emit(key);
      this.write(Reflect.get(object, key));
    }
    this.#emit(['end']);
  }

  /**
   * @param {string} tag
   * @param {unknown[]} items
   */
  #writeItems(tag, items) {
    this.#emit([tag]);
    for (const item of items) this.write(item);
    this.#emit(['end']);
  }

  /** @param {Error} error */
  #writeError(error) {
    const { name, stack } = error;
    if (interfaceOf(error) === 'DOMException') return this.#emit(['DOMException', name, error.message]);
    const message = Object.getOwnPropertyDescriptor(error, 'message')?.value;
    const cause = Object.getOwnPropertyDescriptor(error, 'cause');
    const known = Object.hasOwn(ERROR_CLASSES, name) ? `${name}` : 'Error';
    this.#writeProperties(['Error', known], {
      stack: typeof stack === 'string' ? stack : undefined,
      ...(message !== undefined && { message: `${message}` }),
      ...(cause && { cause: cause.value }),
    });
  }

  /** @param {ArrayBuffer} buffer */
  #writeBuffer(buffer) {
    if (buffer.detached) throw this.#cloneError('An ArrayBuffer is detached and');
    this.#emit(['ArrayBuffer', buffer.resizable ? buffer.maxByteLength : null]);
    this.buffers.push(new Uint8Array(buffer).slice().buffer);
  }

  /**
   * @param {object} object
   * @param {string} name
   */
  #writePlatformObject(object, name) {
    if (portTransfer?.isPort(object)) {
      const inNode = 'Object that needs transfer was found in message but not listed in transferList';
      const inChromium = 'A MessagePort could not be cloned because it was not transferred.';
      throw dataCloneError(this.#member, host.pickMessage(inChromium, inNode));
    }
    const { File, blobContents } = require('./blob.js');
    const blob = blobContents(object);
    if (!blob)
      throw dataCloneError(this.#member, host.pickMessage(`${name} object could not be cloned.`, UNSUPPORTED_TYPE));
    this.#emit(object instanceof File ? ['File', blob.type, object.name, object.lastModified] : ['Blob', blob.type]);
    this.buffers.push(blob.bytes.slice().buffer);
  }
}

class Deserializer {
  #tokens;
  #buffers;
  #seen;
  #position = 0;

  /**
   * @param {Token[]} tokens
   * @param {ArrayBuffer[]} buffers
   * @param {object[]} transferred
   */
  constructor(tokens, buffers, transferred) {
    this.#tokens = tokens;
    this.#buffers = buffers.values();
    this.#seen = transferred;
  }

  /** @returns {unknown} */
  read() {
    const token = this.#tokens[this.#position++];
    if (!Array.isArray(token)) return token;
    const [tag, ...fields] = token;
    if (tag === 'undefined') return undefined;
    if (tag === 'number') return Number(fields[0]);
    if (tag === 'bigint') return BigInt(`${fields[0]}`);
    if (tag === 'seen') return this.#seen[Number(fields[0])];

    // The number is taken before anything inside is read, as it was when writing.
    const number = this.#seen.length++;
    const object = (this.#seen[number] = this.#create(tag, fields));
    if (tag === 'Object' || tag === 'Array' || tag === 'Error') {
      while (!this.#atEnd()) {
        const key = `${this.read()}`;
        const property = { value: this.read(), writable: true, enumerable: tag !== 'Error', configurable: true };
        Object.defineProperty(object, key, property);
      }
    } else if (object instanceof Map) {
      while (!this.#atEnd()) object.set(this.read(), this.read());
    } else if (object instanceof Set) {
      while (!this.#atEnd()) object.add(this.read());
    }
    return object;
  }

  #atEnd() {
    const token = this.#tokens[this.#position];
    const isEnd = Array.isArray(token) && token[0] === 'end';
    if (isEnd) this.#position++;
    return isEnd;
  }

  #nextBuffer() {
    return /** @type {ArrayBuffer} */ (this.#buffers.next().value);
  }

  /**
   * @param {string} tag
   * @param {Scalar[]} fields
   * @returns {object}
   */
  #create(tag, [first, second, third]) {
    switch (tag) {
      case 'Array':
        return Object.assign([], { length: first });
      case 'Map':
        return new Map();
      case 'Set':
        return new Set();
      case 'Date':
        return new Date(Number(first));
      case 'RegExp':
        return new RegExp(`${first}`, `${second}`);
      case 'Box':
        return Object(this.read());
      case 'Serializable':
        return require(`${first}`).deserialize(this.read());
      case 'Error':
        return new ERROR_CLASSES[`${first}`]();
      case 'DOMException':
        return new (require('./dom-exception.js').DOMException)(`${second}`, `${first}`);
      case 'ArrayBuffer':
        return first === null ? this.#nextBuffer() : resizableCopy(this.#nextBuffer(), Number(first));
      case 'View':
        return new VIEW_CLASSES[`${first}`](/** @type {ArrayBuffer} */ (this.read()), Number(second), Number(third));
      case 'Blob':
        return new (require('./blob.js').Blob)([this.#nextBuffer()], { type: `${first}` });
      case 'File': {
        const options = { type: `${first}`, lastModified: Number(third) };
        return new (require('./blob.js').File)([this.#nextBuffer()], `${second}`, options);
      }
      default:
        return {};
    }
  }
}

/**
 * @param {ArrayBuffer} buffer
 * @param {number} maxByteLength
 */
function resizableCopy(buffer, maxByteLength) {
  const copy = new ArrayBuffer(buffer.byteLength, { maxByteLength });
  new Uint8Array(copy).set(new Uint8Array(buffer));
  return copy;
}

/**
 * @param {unknown[]} transfer
 * @param {string} member
 */
function sortTransferList(transfer, member) {
  const buffers = /** @type {ArrayBuffer[]} */ ([]);
  const ports = /** @type {object[]} */ ([]);
  for (const [index, item] of transfer.entries()) {
    if (!isObject(item)) throw typeError(member, "Failed to convert value to 'object'.");
    const isPort = portTransfer?.isPort(item);
    if (!isPort && kindOf(item) !== 'ArrayBuffer') {
      throw dataCloneError(member, `Value at index ${index} does not have a transferable type.`);
    }
    const buffer = /** @type {ArrayBuffer} */ (item);
    const subject = `${isPort ? 'Port' : 'ArrayBuffer'} at index ${index}`;
    if (transfer.indexOf(item) < index) throw dataCloneError(member, `${subject} is a duplicate.`);
    if (isPort ? portTransfer?.isDetached(item) : buffer.detached) {
      throw dataCloneError(member, `${subject} is already detached.`);
    }
    if (isPort) ports.push(item);
    else buffers.push(buffer);
  }
  return { buffers, ports };
}

/**
 * Nothing is detached unless the whole value can be sent.
 * @param {unknown} value
 * @param {unknown[]} transfer
 * @param {string} member The call to name in an error.
 * @returns {Serialized}
 */
function serialize(value, transfer, member) {
  const { buffers, ports } = sortTransferList(transfer, member);
  const serializer = new Serializer([...buffers, ...ports], member);
  serializer.write(buffers.length);
  serializer.write(value);
  return {
    tokens: serializer.tokens,
    buffers: [...buffers.map((buffer) => buffer.transfer()), ...serializer.buffers],
    ports: ports.map((port) => /** @type {PortTransfer} */ (portTransfer).detach(port)),
  };
}

/**
 * @param {Serialized} serialized Used up: the copy owns its buffers.
 * @returns {{ data: unknown, ports: object[] }}
 */
function deserialize({ tokens, buffers, ports: ids }) {
  // The buffers may come from another realm.
  for (const buffer of buffers)
    if (kindOf(buffer) === 'ArrayBuffer') Object.setPrototypeOf(buffer, ArrayBuffer.prototype);
  const ports = ids.map((id) => /** @type {PortTransfer} */ (portTransfer).adopt(id));
  const moved = Number(tokens[0]);
  const data = new Deserializer(tokens.slice(1), buffers.slice(moved), [...buffers.slice(0, moved), ...ports]).read();
  return { data, ports };
}

/**
 * @param {TransferOptions | undefined} options
 * @param {string} member
 * @returns {unknown[]}
 */
function toTransferList(options, member) {
  if (isObject(options) && Symbol.iterator in options) return [...options];
  return toSequence(toDictionary(options, member).transfer ?? [], member);
}

/**
 * @param {unknown} value
 * @param {{ transfer?: Iterable<unknown> }} [options]
 */
function structuredClone(value, options = undefined) {
  const member = 'Window.structuredClone';
  requireArguments(arguments.length, 1, member);
  const transfer = toSequence(toDictionary(options, member).transfer ?? [], member);
  return deserialize(serialize(value, transfer, member)).data;
}

module.exports = {
  dataCloneError,
  deserialize,
  serialize,
  setPortTransfer,
  structuredClone,
  toTransferList,
  uncloneable,
};
