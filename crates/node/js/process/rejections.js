'use strict';
// What Node does about rejections that nothing has handled, once ticks and microtasks have run out.

const { collectRejections } = require('#web/rejections.js');
const { getContextData, noteUnhandledRejection, setContextData } = require('#web/runtime.native');
const process = require('../process.js');
const { handleUncaught } = require('./lifecycle.js');

/** @param {unknown} reason */
function toError(reason) {
  if (typeof reason === 'object' && reason !== null && Object.hasOwn(reason, 'stack')) return reason;
  const shown = typeof reason === 'string' ? reason : require('#web/inspect.js').inspect(reason);
  const message =
    'This error originated either by throwing inside of an async function without a catch block, or by rejecting a ' +
    `promise which was not handled with .catch(). The promise rejected with the reason "${shown}".`;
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
      if (!process.emit('unhandledRejection', reason, promise))
        handleUncaught(toError(reason), place, 'unhandledRejection');
    } finally {
      setContextData(outerContext);
    }
  }
}

module.exports = { reportRejections };
