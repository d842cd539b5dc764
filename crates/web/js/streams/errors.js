'use strict';
// Using a stream in the wrong state, in the words of Chromium and of Node.

const host = require('../host.js');
const { failure, withCode } = require('../webidl.js');

const READER_RELEASED = 'This readable stream reader has been released and cannot be used to';
const WRITER_RELEASED = 'This writable stream writer has been released and cannot be';
const READABLE_LOCKED = 'ReadableStream is locked';
const WRITABLE_LOCKED = 'WritableStream is locked';
const NO_STREAM = 'The reader is not attached to a stream';
const CONTROLLER_CLOSED = 'Controller is already closed';

const WORDING = {
  secondReader: [
    'ReadableStreamDefaultReader constructor can only accept readable streams that are not yet locked to a reader',
    READABLE_LOCKED,
  ],
  cancelLocked: ['Cannot cancel a locked stream', READABLE_LOCKED],
  pipeLocked: ['Cannot pipe a locked stream', `The ${READABLE_LOCKED}`],
  pipeToLocked: ['Cannot pipe to a locked stream', `The ${WRITABLE_LOCKED}`],
  pipeToClosed: ['Destination stream closed', 'Destination WritableStream is closed'],
  readReleased: [`${READER_RELEASED} read from its previous owner stream`, NO_STREAM],
  cancelReleased: [`${READER_RELEASED} cancel its previous owner stream`, NO_STREAM],
  readerReleased: [`${READER_RELEASED} monitor the stream's state`, 'Reader released'],
  releasedWhileReading: ['Releasing Default reader', 'Releasing reader'],
  enqueueClosed: [
    'Cannot enqueue a chunk into a readable stream that is closed or has been requested to be closed',
    CONTROLLER_CLOSED,
  ],
  enqueueErrored: ['Cannot enqueue a chunk into an errored readable stream', CONTROLLER_CLOSED],
  closeClosed: ['Cannot close a readable stream that has already been requested to be closed', CONTROLLER_CLOSED],
  closeErrored: ['Cannot close an errored readable stream', CONTROLLER_CLOSED],
  secondWriter: ['Cannot create writer when WritableStream is locked', WRITABLE_LOCKED],
  abortLocked: ['Cannot abort a locked stream', WRITABLE_LOCKED],
  closeLocked: ['Cannot close a locked stream', WRITABLE_LOCKED],
  writeClosing: ['Cannot write to a closing writable stream', 'WritableStream is closed'],
  writeClosed: ['Cannot write to a CLOSED writable stream', 'WritableStream is closed'],
  closeTwice: ['Cannot close a CLOSED writable stream', 'WritableStream is closed'],
  writeReleased: [`${WRITER_RELEASED} written to`, 'Writer is not bound to a WritableStream'],
  writerReleased: [`${WRITER_RELEASED} used to monitor the stream's state`, 'Writer has been released'],
  terminated: ['The transform stream has been terminated', 'TransformStream has been terminated'],
};

/**
 * @param {keyof typeof WORDING} problem
 * @param {string} [member] The call that Chromium's message names, if it names one.
 */
function invalidState(problem, member) {
  const [inChromium, inNode] = WORDING[problem];
  const message = host.pickMessage(member ? failure(member, inChromium) : inChromium, `Invalid state: ${inNode}`);
  return withCode(new TypeError(message), 'ERR_INVALID_STATE');
}

module.exports = { invalidState };
