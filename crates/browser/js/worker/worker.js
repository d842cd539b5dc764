'use strict';
// The Worker object: https://html.spec.whatwg.org/#dedicated-workers-and-the-worker-interface

const { decodeUtf8 } = require('#web/encoding.native');
const { Event, EventTarget, defineEventHandlers, fire } = require('#web/events.js');
const host = require('#web/host.js');
const { write } = require('#web/runtime.native');
const { toTransferList } = require('#web/structured-clone.js');
const { resolveUrl } = require('#web/url.js');
const { defineInterface, requireArguments, toDictionary, typeError } = require('#web/webidl.js');
const { ORIGIN, STDERR, isOkStatus } = require('../base/constants.js');
const { domError } = require('../base/idl.js');
const { fireMessage, send, unpack } = require('../messaging/wire.js');
const ports = require('../ports.native');
const { receive, respond } = require('../server.native');
const { spawn, terminate } = require('../workers.native');

/** @import { WorkerConfig, WorkerFailure } from './scope.js' */

/** @param {unknown} address */
function toScriptUrl(address) {
  const url = resolveUrl(address);
  if (url && (url.origin === ORIGIN || url.protocol === 'data:')) return url.href;
  if (!url) throw domError('SyntaxError', 'Worker', `'${address}' is not a valid URL.`);
  const problem = `Script at '${url.href}' cannot be accessed from origin '${ORIGIN}'.`;
  throw domError('SecurityError', 'Worker', problem);
}

class Worker extends EventTarget {
  #port;
  /** @type {number | undefined} */
  #agent;
  #terminated = false;

  /**
   * @param {string} scriptURL
   * @param {{ type?: string, name?: string }} [options]
   */
  constructor(scriptURL, options = undefined) {
    requireArguments(arguments.length, 1, 'Worker');
    super();
    const { name = '', type = 'classic' } = toDictionary(options, 'Worker');
    if (type !== 'classic' && type !== 'module') {
      throw typeError('Worker', `The provided value '${type}' is not a valid enum value of type WorkerType.`);
    }
    const url = toScriptUrl(scriptURL);
    // The script is fetched now, because a blob URL is often revoked on the next line.
    const [status, , bytes, latency] = respond(url);
    const [outside, inside] = ports.openChannel();
    this.#port = outside;
    ports.listen(outside, false, (message) => this.#receive(message));
    if (isOkStatus(status)) {
      /** @type {WorkerConfig} */
      const config = { url, name: `${name}`, isModule: type === 'module', text: decodeUtf8(bytes), port: inside };
      this.#agent = spawn(JSON.stringify(config), latency);
      require('../base/cleanup.js').add(() => this.terminate());
    } else {
      ports.close(inside);
      receive('script', latency, () => this.#failToStart(url));
    }
  }

  /**
   * @param {unknown} message
   * @param {import('#web/structured-clone.js').TransferOptions} [options]
   */
  postMessage(message, options = undefined) {
    const member = 'Worker.postMessage';
    requireArguments(arguments.length, 1, member);
    send(this.#port, message, toTransferList(options, member), member);
  }

  terminate() {
    this.#terminated = true;
    ports.close(this.#port);
    if (this.#agent !== undefined) terminate(this.#agent);
  }

  /** @param {import('../ports.native').Message} message */
  #receive(message) {
    const [json] = message;
    // A serialized message is a JSON array. A JSON object is a failure that the worker's scope reports.
    if (json.startsWith('[')) return fireMessage(this, unpack(message));
    /** @type {WorkerFailure} */
    const report = JSON.parse(json);
    if ('failedUrl' in report) return this.#failToStart(report.failedUrl);
    const unhandled = host.hasDocument ? undefined : require('./scope.js').passErrorToParent;
    require('../scripting/errors.js').reportWorkerError(this, report, unhandled);
  }

  /** @param {string} url */
  #failToStart(url) {
    if (this.#terminated) return;
    require('../scripting/script-source.js').noteFailure(this, url);
    if (!fire(this, new Event('error', { cancelable: true }))) return;
    write(
      STDERR,
      `The worker ${url} did not start: its script, or one that it imports, is missing or does not parse.\n`,
    );
  }
}

defineInterface(Worker);
defineEventHandlers(Worker.prototype, ['message', 'messageerror', 'error']);

module.exports = { Worker };
