'use strict';
// Node's own subclasses, which keep a view apart from its buffer and a `Buffer` a `Buffer`.

const { kindOf } = require('#web/values.native');
const { Buffer } = require('../buffer.js');
const { Deserializer, classNamed } = require('./deserializer.js');
const { Serializer } = require('./serializer.js');
const { malformed } = require('./wire-format.js');

/** A view is written as its place in this list. */
const VIEWS =
  `Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array
  DataView Buffer BigInt64Array BigUint64Array Float16Array`.split(/\s+/);
/** In a child's channel, this precedes each view. */
const VIEW_FOLLOWS = 0;

class DefaultSerializer extends Serializer {
  constructor() {
    super();
    this._setTreatArrayBufferViewsAsHostObjects(true);
  }

  /** @param {ArrayBufferView} view */
  _writeHostObject(view) {
    this.writeUint32(VIEWS.indexOf(view.constructor === Buffer ? 'Buffer' : kindOf(view)));
    this.writeUint32(view.byteLength);
    this.writeRawBytes(view);
  }
}

class DefaultDeserializer extends Deserializer {
  /** @returns {unknown} */
  _readHostObject() {
    const name = VIEWS[this.readUint32()];
    const { buffer } = new Uint8Array(this.readRawBytes(this.readUint32()));
    if (!name || buffer.byteLength % (classNamed(name).BYTES_PER_ELEMENT ?? 1) !== 0) throw malformed();
    return name === 'Buffer' ? Buffer.from(buffer) : new (classNamed(name))(buffer);
  }
}

class ChannelSerializer extends DefaultSerializer {
  /** @param {ArrayBufferView} view */
  _writeHostObject(view) {
    this.writeUint32(VIEW_FOLLOWS);
    super._writeHostObject(view);
  }
}

class ChannelDeserializer extends DefaultDeserializer {
  _readHostObject() {
    return this.readUint32() === VIEW_FOLLOWS ? super._readHostObject() : this.readValue();
  }
}

/** @param {Serializer} serializer @param {unknown} value */
function write(serializer, value) {
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

/** @param {Deserializer} deserializer */
function read(deserializer) {
  deserializer.readHeader();
  return deserializer.readValue();
}

module.exports = {
  DefaultDeserializer,
  DefaultSerializer,
  Deserializer,
  Serializer,
  serialize: (/** @type {unknown} */ value) => write(new DefaultSerializer(), value),
  deserialize: (/** @type {unknown} */ bytes) => read(new DefaultDeserializer(bytes)),
  serializeForChannel: (/** @type {unknown} */ value) => write(new ChannelSerializer(), value),
  deserializeFromChannel: (/** @type {unknown} */ bytes) => read(new ChannelDeserializer(bytes)),
};
