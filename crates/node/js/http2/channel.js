'use strict';
// What the protocol knows of one stream. The program's `Http2Stream` may be destroyed before or after this closes.

const WINDOW = 65535;

class Channel {
  /** @type {import('./stream-state.js').StreamState | undefined} */
  owner;
  /** Whether its first HEADERS have gone out or come in. */
  isOpened = false;
  /** @type {'local' | 'remote' | undefined} */
  reservedBy;
  hasSentEnd = false;
  hasReceivedEnd = false;
  isClosed = false;
  /** A reset is queued, and what still comes is ignored. */
  isResetting = false;
  /** Whether the final head of the peer's message has come. */
  hasHead = false;
  isHeadRequest = false;
  /** How much more its Content-Length promises. @type {number | undefined} */
  expected;

  /** Whether the HEADERS that a body follows have gone out. */
  maySendData = false;
  /** @type {{ bytes: Uint8Array, done?: () => void }[]} */
  writes = [];
  isEnding = false;
  wantsTrailers = false;

  /** Received, and not yet given back to the peer's window. */
  received = 0;
  isReading = false;

  /** @param {number} id @param {number} sendWindow */
  constructor(id, sendWindow) {
    this.id = id;
    this.sendWindow = sendWindow;
  }

  /** As nghttp2 numbers it. */
  get state() {
    if (this.isClosed) return 7;
    if (this.reservedBy) return this.reservedBy === 'local' ? 3 : 4;
    if (!this.isOpened) return 1;
    return this.hasSentEnd ? 5 : this.hasReceivedEnd ? 6 : 2;
  }
}

module.exports = { Channel, WINDOW };
