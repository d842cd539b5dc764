'use strict';
// https://html.spec.whatwg.org/#posting-messages

const { userRealm } = require('#web/realms.native');
const { serialize } = require('#web/structured-clone.js');
const { isObject, requireArguments, toSequence, toUSVString } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const { queueTask } = require('../tasks.native');
const { page, pageOfRealm } = require('../tree/page.js');
const { fireMessage } = require('./wire.js');

const MEMBER = 'Window.postMessage';

/** @param {string} targetOrigin @param {import('../tree/page.js').Page} sender */
function isForThisWindow(targetOrigin, sender) {
  if (targetOrigin === '*') return true;
  if (targetOrigin === '/') return sender === page || (sender.origin === page.origin && page.origin !== 'null');
  const url = require('#web/url.js').URL.parse(targetOrigin);
  if (url) return Reflect.get(url, 'origin') === page.origin;
  const problem = `Invalid target origin '${targetOrigin}' in a call to 'postMessage'.`;
  throw domError('SyntaxError', MEMBER, problem);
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
  const [sender, transferred] = [pageOfRealm(userRealm()), toSequence(transfer, MEMBER)];
  const isDelivered = isForThisWindow(toUSVString(targetOrigin), sender);
  // Loading `channel.js` registers ports as transferable. This window may not have loaded it, if the ports are another's.
  if (transferred.length > 0) require('./channel.js');
  const serialized = serialize(message, transferred, MEMBER);
  if (!isDelivered) return;
  const source = sender === page ? globalThis : require('../tree/cross-origin.js').windowProxyFor(sender, page);
  queueTask('posted-message', () => fireMessage(globalThis, serialized, { origin: sender.origin, source }));
}

module.exports = { postMessage };
