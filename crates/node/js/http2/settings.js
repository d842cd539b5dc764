'use strict';
// Settings, as objects and as the payload of a frame.

const { Buffer } = require('../buffer.js');
const { codedError, invalidArgType } = require('../internal/errors.js');
const { validateObject } = require('../internal/validate.js');
const { http2Error } = require('./errors.js');

/** @typedef {Record<string, any>} Settings */

const LARGEST = 2 ** 32 - 1;
const MOST_CUSTOM = 10;

/** The number of each, and its range unless it is a boolean. @type {Record<string, number[]>} */
const KNOWN = {
  headerTableSize: [1, 0, LARGEST],
  enablePush: [2],
  maxConcurrentStreams: [3, 0, LARGEST],
  initialWindowSize: [4, 0, 2 ** 31 - 1],
  maxFrameSize: [5, 16384, 2 ** 24 - 1],
  maxHeaderListSize: [6, 0, LARGEST],
  maxHeaderSize: [6, 0, LARGEST],
  enableConnectProtocol: [8],
};

/** @returns {Settings} */
const getDefaultSettings = () =>
  Object.assign(Object.create(null), {
    headerTableSize: 4096,
    enablePush: true,
    initialWindowSize: 65535,
    maxFrameSize: 16384,
    maxConcurrentStreams: LARGEST,
    maxHeaderSize: 65535,
    maxHeaderListSize: 65535,
    enableConnectProtocol: false,
  });

/** Those of a peer that has sent none. @returns {Settings} */
const initialSettings = () => ({ ...getDefaultSettings(), maxHeaderSize: LARGEST, maxHeaderListSize: LARGEST });

/** @param {string} name @param {unknown} value @param {number} [min] @param {number} [max] */
function check(name, value, min, max) {
  const isBoolean = min === undefined || max === undefined;
  if (
    value === undefined ||
    (isBoolean ? typeof value === 'boolean' : typeof value === 'number' && value >= min && value <= max)
  )
    return;
  const error = codedError(
    isBoolean ? TypeError : RangeError,
    'ERR_HTTP2_INVALID_SETTING_VALUE',
    `Invalid value for setting "${name}": ${value}`,
  );
  throw Object.assign(error, { actual: value }, !isBoolean && { min, max });
}

/** @param {Settings} settings */
function validateSettings(settings) {
  validateObject(settings, 'settings');
  const custom = Object.entries(settings.customSettings ?? {});
  if (custom.length > MOST_CUSTOM) throw http2Error('TOO_MANY_CUSTOM_SETTINGS');
  for (const [number, value] of custom) {
    check('customSettings:id', Number(number), 0, 0xffff);
    check('customSettings:value', Number(value), 0, LARGEST);
  }
  for (const [name, [, min, max]] of Object.entries(KNOWN)) check(name, settings[name], min, max);
}

/** @param {Settings} [settings] */
function getPackedSettings(settings = {}) {
  validateSettings(settings);
  const known = Object.entries(KNOWN).flatMap(([name, [number]]) =>
    settings[name] === undefined ? [] : [[number, settings[name]]],
  );
  const entries = new Map(/** @type {[any, any][]} */ ([...known, ...Object.entries(settings.customSettings ?? {})]));
  const bytes = Buffer.alloc(6 * entries.size);
  for (const [index, [number, value]] of [...entries].entries()) {
    bytes.writeUInt16BE(Number(number), 6 * index);
    bytes.writeUInt32BE(Number(value), 6 * index + 2);
  }
  return bytes;
}

/** @param {any} packed @param {{ validate?: boolean }} [options] */
function getUnpackedSettings(packed, options = {}) {
  if (!ArrayBuffer.isView(packed) || !('length' in packed))
    throw invalidArgType('buf', ['Buffer', 'TypedArray'], packed);
  const bytes = Buffer.from(/** @type {Uint8Array} */ (packed));
  if (bytes.length % 6 !== 0) throw http2Error('INVALID_PACKED_SETTINGS_LENGTH');
  /** @type {Settings} */
  const settings = {};
  for (let at = 0; at < bytes.length; at += 6) {
    const [number, value] = [bytes.readUInt16BE(at), bytes.readUInt32BE(at + 2)];
    const names = Object.keys(KNOWN).filter((name) => KNOWN[name][0] === number);
    for (const name of names) settings[name] = KNOWN[name].length > 1 ? value : value !== 0;
    if (names.length === 0) (settings.customSettings ??= {})[number] = value;
  }
  if (options?.validate) validateSettings(settings);
  return settings;
}

module.exports = {
  MOST_CUSTOM,
  getDefaultSettings,
  getPackedSettings,
  getUnpackedSettings,
  initialSettings,
  validateSettings,
};
