'use strict';
// An emitter whose listeners run in the async context in which it was made.

const { AsyncResource } = require('../async_hooks.js');
const { validateString } = require('../internal/validate.js');

/** @param {typeof import('./types.js').EventEmitter} EventEmitter @returns {unknown} */
const defineAsyncResource = (EventEmitter) =>
  class EventEmitterAsyncResource extends EventEmitter {
    #resource;

    /** @param {string | { name?: string, triggerAsyncId?: number, captureRejections?: boolean }} [given] */
    constructor(given = undefined) {
      const options = typeof given === 'string' ? { name: given } : given;
      if (new.target === EventEmitterAsyncResource) validateString(options?.name, 'options.name');
      super(options);
      this.#resource = Object.assign(new AsyncResource(options?.name || new.target.name, options), {
        eventEmitter: this,
      });
    }

    /** @param {string | symbol} name @param {...unknown} args */
    emit(name, ...args) {
      return this.#resource.runInAsyncScope(super.emit, this, name, ...args);
    }

    emitDestroy() {
      this.#resource.emitDestroy();
    }

    get asyncId() {
      return this.#resource.asyncId();
    }

    get triggerAsyncId() {
      return this.#resource.triggerAsyncId();
    }

    get asyncResource() {
      return this.#resource;
    }
  };

module.exports = { defineAsyncResource };
