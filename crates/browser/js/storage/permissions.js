'use strict';
// https://w3c.github.io/permissions/, with the states of a new profile of Chromium. They never change.

const { EventTarget, defineEventHandlers } = require('#web/events.js');
const { defineInterface, internal, isObject, requireArguments, requireInternal, typeError } = require('#web/webidl.js');
const { toKeyword } = require('../base/idl.js');
const { ask } = require('./client.js');

const GRANTED = `accelerometer background-fetch background-sync clipboard-write gyroscope magnetometer payment-handler
  screen-wake-lock storage-access`.split(/\s+/);
const PROMPTED = `camera clipboard-read display-capture geolocation idle-detection local-fonts microphone midi
  notifications persistent-storage window-management`.split(/\s+/);

/** @type {Record<string, string | undefined>} Chromium's own names, which a status shows. */
const SHOWN_NAMES = {
  accelerometer: 'sensors',
  gyroscope: 'sensors',
  magnetometer: 'sensors',
  camera: 'video_capture',
  microphone: 'audio_capture',
  'persistent-storage': 'durable_storage',
  'storage-access': 'storage-access',
  'window-management': 'window-management',
};

class PermissionStatus extends EventTarget {
  #name;

  /** @param {symbol} key @param {string} name */
  constructor(key, name) {
    requireInternal(key, 'PermissionStatus');
    super();
    this.#name = name;
  }

  get name() {
    return SHOWN_NAMES[this.#name] ?? this.#name.replaceAll('-', '_');
  }

  get state() {
    return GRANTED.includes(this.#name) ? 'granted' : 'prompt';
  }
}

class Permissions {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    requireInternal(key, 'Permissions');
  }

  /** @param {{ name: string }} descriptor */
  query(descriptor) {
    const [member, given] = ['Permissions.query', arguments.length];
    return ask('permissions', () => {
      requireArguments(given, 1, member);
      if (!isObject(descriptor)) throw typeError(member, "parameter 1 is not of type 'object'.");
      const place = "'name' property from 'PermissionDescriptor'";
      if (descriptor.name === undefined)
        throw typeError(member, `Failed to read the ${place}: Required member is undefined.`);
      return new PermissionStatus(
        internal,
        toKeyword(descriptor.name, [...GRANTED, ...PROMPTED], 'PermissionName', member, place),
      );
    });
  }
}

defineInterface(PermissionStatus);
defineInterface(Permissions);
defineEventHandlers(PermissionStatus.prototype, ['change']);

module.exports = { PermissionStatus, Permissions, permissions: new Permissions(internal) };
