'use strict';
// The stream of a body or a blob. It loads only when a program asks for one.

const { concatBytes } = require('#web/bytes.js');
const host = require('#web/host.js');
const { ByteOutlet } = require('#web/streams/byte-state.js');
const { Lease } = require('#web/streams/readable-state.js');

/**
 * The bytes may still be arriving. A read gets all that have come since the last one.
 * @param {InstanceType<typeof import('./content.js').Content>} content
 * @param {boolean} isIndirect
 */
function contentOutlet(content, isIndirect) {
  const outlet = new ByteOutlet();
  let given = 0;
  /** @type {'unasked' | 'opening' | 'open'} */
  let access = isIndirect ? 'unasked' : 'open';
  function feed() {
    if (content.failure) return outlet.fail(content.failure.reason);
    if (access !== 'open') return;
    if (outlet.hasWaitingRead && given < content.chunks.length) {
      const fresh = content.chunks.slice(given);
      given = content.chunks.length;
      outlet.enqueue(concatBytes(fresh));
    }
    if (content.isComplete && given === content.chunks.length) outlet.finish();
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
  outlet.open({ pull });
  if (content.failure) feed();
  return outlet;
}

/**
 * Leaves a stream locked and empty, because its bytes are going elsewhere.
 * @param {import('#web/streams/readable.js').AnyOutlet} outlet
 */
function retire(outlet) {
  outlet.isDisturbed = true;
  outlet.finish();
  return new Lease(outlet);
}

module.exports = { contentOutlet, retire };
