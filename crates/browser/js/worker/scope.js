'use strict';
// The global scope of a worker: https://html.spec.whatwg.org/#dedicatedworkerglobalscope

const { decodeUtf8 } = require('#web/encoding.native');
const { EventTarget, defineEventHandlers, makeEventTarget } = require('#web/events.js');
const { defineLazy } = require('#web/globals.js');
const { evaluateScript, runScript } = require('#web/runtime.native');
const { toTransferList } = require('#web/structured-clone.js');
const { defineInterface, failure, internal, requireArguments, requireInternal } = require('#web/webidl.js');
const { ORIGIN, isOkStatus } = require('../base/constants.js');
const { domError } = require('../base/idl.js');
const { fireMessage, send, unpack } = require('../messaging/wire.js');
const { listen, post } = require('../ports.native');
const { block, respond } = require('../server.native');
const { closeSelf } = require('../workers.native');

/**
 * @import { Place } from '#web/runtime.native'
 * @typedef {{ url: string, name: string, isModule: boolean, text: string, port: number }} WorkerConfig
 * @typedef {{ failedUrl: string } | { description: string, place: Place | undefined, message: string }} WorkerFailure
 */

/** @type {WorkerConfig} */
let config;

class WorkerGlobalScope extends EventTarget {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    requireInternal(key, new.target.name);
    super();
  }

  /** @param {string[]} addresses */
  importScripts(...addresses) {
    const member = 'WorkerGlobalScope.importScripts';
    if (config.isModule) throw new TypeError(failure(member, "Module scripts don't support importScripts()."));
    /** @type {(problem: string, name: string) => never} */
    const refuse = (problem, name) => {
      throw domError(name, member, problem);
    };
    const { resolveHref } = require('#web/url.js');
    const urls = addresses.map((each) => resolveHref(each) ?? refuse(`The URL '${each}' is invalid.`, 'SyntaxError'));
    for (const url of urls) {
      const [status, , bytes, latency] = respond(url);
      if (latency > 0) block(latency);
      if (!isOkStatus(status)) refuse(`The script at '${url}' failed to load.`, 'NetworkError');
      evaluateScript(url, decodeUtf8(bytes));
    }
  }
}

class DedicatedWorkerGlobalScope extends WorkerGlobalScope {}

/**
 * @param {unknown} message
 * @param {import('#web/structured-clone.js').TransferOptions} [options]
 */
function postMessage(message, options = undefined) {
  const member = 'DedicatedWorkerGlobalScope.postMessage';
  requireArguments(arguments.length, 1, member);
  send(config.port, message, toTransferList(options, member), member);
}

function close() {
  closeSelf();
}

function workerUrl() {
  return config.url;
}

function installWorkerScope() {
  defineInterface(WorkerGlobalScope);
  defineInterface(DedicatedWorkerGlobalScope);
  Object.setPrototypeOf(globalThis, DedicatedWorkerGlobalScope.prototype);
  Reflect.deleteProperty(globalThis, Symbol.toStringTag);
  makeEventTarget(globalThis);
  defineEventHandlers(globalThis, ['message', 'messageerror', 'error', 'unhandledrejection', 'rejectionhandled']);
  Object.assign(globalThis, { self: globalThis, postMessage, close });
  defineLazy(globalThis, 'WorkerGlobalScope', () => WorkerGlobalScope);
  defineLazy(globalThis, 'DedicatedWorkerGlobalScope', () => DedicatedWorkerGlobalScope);
  defineLazy(globalThis, 'WorkerLocation', () => require('./location.js').WorkerLocation);
  defineLazy(globalThis, 'location', () => new (require('./location.js').WorkerLocation)(internal, config.url), true);
  defineLazy(globalThis, 'navigator', () => require('../window/navigator.js').navigator, true);
  defineLazy(globalThis, 'origin', () => (config.url.startsWith('data:') ? 'null' : ORIGIN), true);
  defineLazy(globalThis, 'name', () => config.name, true);
}

/** @param {WorkerFailure} report */
function tellParent(report) {
  post(config.port, [JSON.stringify(report), [], []]);
}

/** @type {import('../scripting/errors.js').OnUnhandled} */
function passErrorToParent(description, place, message) {
  tellParent({ description, place, message });
}

/**
 * The worker's first task. Messages wait until its script has run, though not for a top-level `await`.
 * @param {string} json
 */
function start(json) {
  config = JSON.parse(json);
  const { url, text, port } = config;
  const acceptMessages = () => listen(port, false, (message) => fireMessage(globalThis, unpack(message)));
  if (!config.isModule) {
    runScript(url, text);
    return acceptMessages();
  }
  require('../scripting/script-source.js').provide(url, { text, type: 'text/javascript' });
  require('../scripting/module-scripts.js').loadModule(url, (run, parses, missing) => {
    if (!run || !parses) {
      tellParent({ failedUrl: missing ?? url });
      return closeSelf();
    }
    run();
    acceptMessages();
  });
}

module.exports = { installWorkerScope, passErrorToParent, start, workerUrl };
