'use strict';
// The stream of a body or a blob. It loads only when a program asks for one.

const { concatBytes } = require('#web/bytes.js');
const host = require('#web/host.js');
const { ByteStreamState } = require('#web/streams/byte-state.js');
const { ReaderState } = require('#web/streams/readable-state.js');

/**
 * The bytes may still be arriving. A read gets all that have come since the last one.
 * @param {InstanceType<typeof import('./content.js').Content>} content
 * @param {boolean} isInBlob
 */
function readableOfContent(content, isInBlob) {
  const readable = new ByteStreamState();
  let given = 0;
  /** @type {'unasked' | 'opening' | 'open'} */
  let access = isInBlob ? 'unasked' : 'open';
  function feed() {
    if (content.failure) return readable.fail(content.failure.reason);
    if (access !== 'open') return;
    if (readable.hasWaitingRead && given < content.chunks.length) {
      const fresh = content.chunks.slice(given);
      given = content.chunks.length;
      readable.enqueue(concatBytes(fresh));
    }
    if (content.isComplete && given === content.chunks.length) readable.finish();
  }
  function pull() {
    if (access !== 'unasked') return feed();
    access = 'opening';
    host.afterBlobRead(0, () => {
      access = 'open';
      feed();
    });
  }
  content.watch(feed);
  content.isStreamed = true;
  readable.open({ pull });
  if (content.failure) feed();
  return readable;
}

/**
 * Leaves a stream locked and empty, because its bytes are going elsewhere.
 * @param {import('#web/streams/readable.js').AnyReadable} readable
 */
function lockAsUsed(readable) {
  readable.isDisturbed = true;
  readable.finish();
  return new ReaderState(readable);
}

module.exports = { readableOfContent, lockAsUsed };
