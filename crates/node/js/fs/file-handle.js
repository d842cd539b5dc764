'use strict';

const { apply, promiseResolve, promiseThen, withResolvers } = require('#web/intrinsics.js');
const { offerCollection } = require('#web/runtime.native');
const EventEmitter = require('../events.js');
const native = require('../fs.native');
const { codedError } = require('../internal/errors.js');
const { runWithPromise } = require('./steps.js');

/** @import { Operation, Steps, StreamOptions } from './types.js' */

const WEB_CHUNK = 16 * 1024;

const attributes = () => require('./attributes.js');
const contents = () => require('./contents.js');
const descriptors = () => require('./descriptors.js');

/** Node closes the file of a handle that it collects, and throws. @type {FinalizationRegistry<[number, unknown]>} */
const unclosed = new FinalizationRegistry(([fd, path]) => {
  native.close(fd);
  const message =
    'A FileHandle object was closed during garbage collection. This used to be allowed with a deprecation warning ' +
    `but is now considered an error. Please close FileHandle objects explicitly. File descriptor: ${fd} (${path})`;
  throw codedError(Error, 'ERR_INVALID_STATE', message);
});

/** Keeps a handle open until the function that it returns is called. @type {(handle: FileHandle) => () => void} */
let hold;

/**
 * Runs steps on a handle's descriptor. `close` waits for them.
 * @template T
 * @param {FileHandle} handle
 * @param {string} syscall
 * @param {(fd: number) => Steps<T>} steps
 * @returns {Steps<T>}
 */
function* holding(handle, syscall, steps) {
  if (handle.fd === -1) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall });
  const release = hold(handle);
  try {
    return yield* steps(handle.fd);
  } finally {
    release();
  }
}

/** @param {FileHandle} handle @param {string} syscall @param {Operation} operation @param {unknown[]} args */
function call(handle, syscall, operation, args) {
  return runWithPromise(holding(handle, syscall, (fd) => apply(operation, 'promise', [fd, ...args])));
}

class FileHandle extends EventEmitter {
  #fd;
  #holders = 0;
  #hasWebStream = false;
  /** @type {PromiseWithResolvers<void> | undefined} */
  #closing;

  static {
    hold = (handle) => {
      handle.#holders++;
      return () => {
        handle.#holders--;
        handle.#closeIfIdle();
      };
    };
  }

  /** @param {number} fd @param {unknown} [path] */
  constructor(fd, path) {
    super();
    this.#fd = fd;
    unclosed.register(this, [fd, path], this);
    offerCollection();
  }

  get fd() {
    return this.#fd;
  }

  /** A property, so that it works when passed on by itself. */
  close = () => {
    if (this.#fd === -1) return promiseResolve();
    if (!this.#closing) {
      this.#closing = withResolvers();
      unclosed.unregister(this);
      this.#closeIfIdle();
      this.emit('close');
    }
    return this.#closing.promise;
  };

  #closeIfIdle() {
    if (!this.#closing || this.#holders > 0) return;
    const { resolve, reject } = this.#closing;
    native.close(this.#fd, (error) => (error ? reject(error) : resolve()));
    this.#fd = -1;
  }

  async [Symbol.asyncDispose]() {
    await this.close();
  }

  /** @param {unknown[]} args */
  read(...args) {
    return call(this, 'read', descriptors().read, args);
  }
  /** @param {unknown[]} args */
  readv(...args) {
    return call(this, 'readv', descriptors().readv, args);
  }
  /** @param {unknown[]} args */
  write(...args) {
    return call(this, 'write', descriptors().write, args);
  }
  /** @param {unknown[]} args */
  writev(...args) {
    return call(this, 'writev', descriptors().writev, args);
  }
  /** @param {unknown[]} args */
  truncate(...args) {
    return call(this, 'ftruncate', descriptors().ftruncate, args);
  }
  sync() {
    return call(this, 'fsync', descriptors().fsync, []);
  }
  datasync() {
    return call(this, 'fdatasync', descriptors().fdatasync, []);
  }
  /** @param {unknown[]} args */
  stat(...args) {
    return call(this, 'fstat', attributes().fstat, args);
  }
  /** @param {unknown[]} args */
  chmod(...args) {
    return call(this, 'fchmod', attributes().fchmod, args);
  }
  /** @param {unknown[]} args */
  chown(...args) {
    return call(this, 'fchown', attributes().fchown, args);
  }
  /** @param {unknown[]} args */
  utimes(...args) {
    return call(this, 'futimes', attributes().futimes, args);
  }
  /** @param {unknown} [options] */
  readFile(options) {
    return runWithPromise(contents().readFile.call('promise', this, options));
  }
  /** @param {unknown} data @param {unknown} [options] */
  writeFile(data, options) {
    return runWithPromise(contents().writeFile.call('promise', this, data, options));
  }
  /** @param {unknown} data @param {unknown} [options] */
  appendFile(data, options) {
    return this.writeFile(data, options);
  }

  /** @param {StreamOptions} [options] */
  createReadStream(options) {
    return require('./index.js').createReadStream(undefined, { ...options, fd: this });
  }
  /** @param {StreamOptions} [options] */
  createWriteStream(options) {
    return require('./index.js').createWriteStream(undefined, { ...options, fd: this });
  }
  /** @param {StreamOptions} [options] */
  readLines(options) {
    const { createInterface } = /** @type {any} */ (require('../readline.js'));
    return createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  /** @param {{ autoClose?: boolean }} [options] */
  readableWebStream(options = {}) {
    const problem = this.#fd === -1 ? 'closed' : this.#closing ? 'closing' : this.#hasWebStream && 'locked';
    if (problem)
      throw require('../internal/errors.js').codedError(
        Error,
        'ERR_INVALID_STATE',
        `Invalid state: The FileHandle is ${problem}`,
      );
    this.#hasWebStream = true;
    const finish = async () => void (options.autoClose && (await this.close()));
    return new /** @type {any} */ (globalThis).ReadableStream({
      type: 'bytes',
      autoAllocateChunkSize: WEB_CHUNK,
      pull: async (/** @type {any} */ controller) => {
        const { bytesRead } = /** @type {any} */ (await this.read(controller.byobRequest.view));
        if (bytesRead === 0) controller.close();
        controller.byobRequest.respond(bytesRead);
        if (bytesRead === 0) await finish();
      },
      cancel: finish,
    });
  }
}

/**
 * The callback functions that a stream needs, made of a handle's methods. The handle stays open for the stream.
 * @param {FileHandle} handle @returns {import('./types.js').StreamCalls}
 */
function streamCallsOf(handle) {
  const release = hold(handle);
  /** @param {(...args: unknown[]) => Promise<any>} method */
  const adapt =
    (method) =>
    (/** @type {number} */ _fd, /** @type {any[]} */ ...args) => {
      const callback = args.pop();
      promiseThen(
        apply(method, handle, args),
        (result) => callback(null, result?.bytesRead ?? result?.bytesWritten),
        callback,
      );
    };
  const close = () => {
    release();
    return handle.close();
  };
  const { read, write, writev, sync } = handle;
  return {
    open() {},
    close: adapt(close),
    read: adapt(read),
    write: adapt(write),
    writev: adapt(writev),
    fsync: adapt(sync),
  };
}

module.exports = { FileHandle, holding, streamCallsOf };
