'use strict';
// The standard streams. Writes are synchronous, as they are to a file or a pipe on Linux.

const { write } = require('#web/runtime.native');

/** @type {Record<number, { write(text: string): unknown } | undefined>} */
const opened = {};

/** @param {1 | 2} fd */
function openOutput(fd) {
  const { Writable } = require('../stream/writable.js');
  const stream = new Writable({
    write(chunk, _encoding, done) {
      write(fd, chunk);
      done();
    },
  });
  return (opened[fd] = Object.assign(stream, { fd, _isStdio: true }));
}

function openRealInput() {
  const { Readable } = require('../stream/readable.js');
  const keepAlive = new (require('../net/handles.js').KeepAliveHandle)();
  let isWaiting = false;
  const updateKeepAlive = () =>
    (keepAlive.isActive =
      isWaiting && !stream.destroyed && !(stream.readableFlowing === false && stream.listenerCount('readable') === 0));
  const stream = new Readable({
    read() {
      isWaiting = true;
      updateKeepAlive();
      require('../process.native').awaitStdin((_, bytes) => {
        isWaiting = false;
        updateKeepAlive();
        stream.push(bytes.length > 0 ? bytes : null);
      });
    },
  });
  for (const event of ['pause', 'resume', 'close']) stream.on(event, updateKeepAlive);
  return Object.assign(stream, {
    fd: 0,
    ref: () => keepAlive.setReferenced(true),
    unref: () => keepAlive.setReferenced(false),
  });
}

/** A child's, which is read only while the program wants it. */
function openPipedInput() {
  const handle = new (require('../net/handles.js').Connection)();
  require('../child_process.native').openDescriptor(handle.id, 0);
  const stream = new (require('../net/socket.js').Socket)({ writable: false });
  require('../net/socket-state.js').SocketState.of(stream).attach(handle);
  stream.on('pause', () =>
    require('../ticks.native').nextTick(() => {
      if (stream.readableFlowing || stream.listenerCount('readable') > 0) return;
      stream._handle?.setReading(false);
      stream._readableState.reading = false;
    }),
  );
  return Object.assign(stream, { fd: 0 });
}

function openInput() {
  if (require('#web/outside.native').isReal()) return openRealInput();
  const { hasSocket, invocation } = require('../child_process.native');
  if (hasSocket(0)) return openPipedInput();
  if (invocation())
    return /** @type {any} */ (require('../fs/index.js')).createReadStream(null, { fd: 0, autoClose: false });
  const { Readable } = require('../stream/readable.js');
  const { setImmediate } = require('../timers.native');
  let isRead = false;
  // All of the input comes in one turn of the loop, and its end in another.
  const deliver = () => {
    const bytes = isRead ? [] : require('../process.native').readStdin();
    isRead = true;
    stream.push(bytes.length > 0 ? bytes : null);
  };
  const stream = new Readable({ read: () => void setImmediate(deliver) });
  return Object.assign(stream, { fd: 0 });
}

/**
 * The console goes through a stream only once the stream exists, since only then can the program have patched it.
 * @param {1 | 2} fd
 * @returns {(text: string) => void}
 */
const writerTo = (fd) => (text) => void (opened[fd] ? opened[fd].write(text) : write(fd, text));

module.exports = { opened, openInput, openOutput, writeOutput: writerTo(1), writeError: writerTo(2) };
