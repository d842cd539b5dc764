'use strict';
// What Node does about rejections that nothing has handled, once ticks and microtasks have run out.

const { collectRejections } = require('#web/rejections.js');
const { getContextData, noteUnhandledRejection, setContextData } = require('#web/runtime.native');
const { options } = require('../internal/options.js');
const process = require('../process.js');
const { handleUncaught, hooks } = require('./lifecycle.js');

const ORIGIN =
  'This error originated either by throwing inside of an async function without a catch block, or by rejecting a ' +
  'promise which was not handled with .catch().';

/** @param {unknown} reason @returns {reason is { stack: unknown }} */
const hasStack = (reason) => typeof reason === 'object' && reason !== null && Object.hasOwn(reason, 'stack');

/** @param {unknown} reason */
const show = (reason) => (typeof reason === 'string' ? reason : require('#web/inspect.js').inspect(reason));

/** @param {unknown} reason @param {number} number */
function warnOf(reason, number) {
  const advice =
    `Unhandled promise rejection. ${ORIGIN} To terminate the node process on unhandled promise rejection, use the CLI ` +
    'flag `--unhandled-rejections=strict` (see https://nodejs.org/api/cli.html#cli_unhandled_rejections_mode). ' +
    `(rejection id: ${number})`;
  for (const message of [show(hasStack(reason) ? reason.stack : reason), advice]) {
    require('../internal/warnings.js').emitWarning(message, 'UnhandledPromiseRejectionWarning');
  }
}

/** @param {unknown} reason */
function toError(reason) {
  if (hasStack(reason)) return reason;
  const message = `${ORIGIN} The promise rejected with the reason "${show(reason)}".`;
  return Object.assign(new Error(message), { code: 'ERR_UNHANDLED_REJECTION', name: 'UnhandledPromiseRejection' });
}

function reportRejections() {
  const { unhandled, handledLate } = collectRejections();
  for (const { promise, number } of handledLate) {
    if (process.emit('rejectionHandled', promise)) continue;
    const message = `Promise rejection was handled asynchronously (rejection id: ${number})`;
    require('../internal/warnings.js').emitWarning(message, 'PromiseRejectionHandledWarning');
  }
  const outerContext = getContextData();
  for (const rejection of unhandled) {
    const { promise, reason, context, place } = rejection;
    rejection.stage = 'reported';
    noteUnhandledRejection(place);
    setContextData(context);
    try {
      const mode = options.unhandledRejections;
      if (mode === 'strict') handleUncaught(toError(reason), place, 'unhandledRejection');
      const { domain } = Object(hooks.takeInDomain && promise);
      const isHeard = domain ? domain.emit('error', reason) : process.emit('unhandledRejection', reason, promise);
      if (mode === 'none' || (isHeard && mode !== 'warn')) continue;
      if (mode === 'throw') handleUncaught(toError(reason), place, 'unhandledRejection');
      else warnOf(reason, rejection.number);
      if (mode === 'warn-with-error-code') process.exitCode = 1;
    } finally {
      setContextData(outerContext);
    }
  }
}

module.exports = { reportRejections };
