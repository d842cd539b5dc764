'use strict';
// https://html.spec.whatwg.org/#posting-messages

const { serialize } = require('#web/structured-clone.js');
const { failure, isObject, requireArguments, toSequence, toUSVString } = require('#web/webidl.js');
const { ORIGIN } = require('../origin.js');
const { queueTask } = require('../tasks.native');
const { fireMessage } = require('./wire.js');

const MEMBER = 'Window.postMessage';

/** @param {string} targetOrigin */
function isForThisWindow(targetOrigin) {
  if (targetOrigin === '*' || targetOrigin === '/') return true;
  const url = require('#web/url.js').URL.parse(targetOrigin);
  if (url) return Reflect.get(url, 'origin') === ORIGIN;
  const { DOMException } = require('#web/dom-exception.js');
  const problem = `Invalid target origin '${targetOrigin}' in a call to 'postMessage'.`;
  throw new DOMException(failure(MEMBER, problem), 'SyntaxError');
}

/**
 * @param {unknown} message
 * @param {string | { targetOrigin?: string, transfer?: Iterable<unknown> }} [target]
 * @param {Iterable<unknown>} [transferList]
 */
function postMessage(message, target = {}, transferList = []) {
  requireArguments(arguments.length, 1, MEMBER);
  const { targetOrigin = '/', transfer = [] } = isObject(target)
    ? target
    : { targetOrigin: target ?? undefined, transfer: transferList };
  const isDelivered = isForThisWindow(toUSVString(targetOrigin));
  const serialized = serialize(message, toSequence(transfer, MEMBER), MEMBER);
  if (!isDelivered) return;
  queueTask('posted-message', () => fireMessage(globalThis, serialized, { origin: ORIGIN, source: globalThis }));
}

module.exports = { postMessage };
