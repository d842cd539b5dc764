'use strict';
// The other end of a WebSocket: a script in the scenario, or the scenario's server.

const { TextDecoder, TextEncoder } = require('#web/encoding.js');
const { decodeUtf8 } = require('#web/encoding.native');
const { unsupported } = require('#web/runtime.native');
const backend = require('../backend.native');
const { ORIGIN } = require('../base/constants.js');
const { notice } = require('../input.native');
const mock = require('../mock-sockets.native');
const { queueTask } = require('../tasks.native');

/**
 * @typedef {object} Listener Each is called in a task of the WebSocket source.
 * @property {(protocol: string) => void} onOpen
 * @property {(message: string | Uint8Array) => void} onMessage
 * @property {(code: number, reason: string, hasFailed: boolean) => void} onClose
 *
 * @typedef {object} Connection
 * @property {(payload: Uint8Array, isText: boolean) => void} send
 * @property {(code: number | undefined, reason: string) => void} close Starts the closing handshake.
 * @property {() => void} abort
 */

const [NO_STATUS, ABNORMAL] = [1005, 1006];
/** A key guards against proxies, and there are none here. So it is that of RFC 6455's example, with the answer given there. */
const [KEY, ACCEPT] = ['dGhlIHNhbXBsZSBub25jZQ==', 's3pPLMBiTxaQ9kYGzzhZRbK+xOo='];

/** @param {string} url @param {string[]} protocols @param {Listener} listener @returns {Connection} */
function openConnection(url, protocols, listener) {
  const script = mock.connect(url);
  if (script) return playScript(url, script, protocols[0] ?? '', listener);
  if (backend.isForBackend('', url, false)) return connectToServer(url, protocols, listener);
  const example = JSON.stringify({ sockets: { [url]: { messages: [] } } });
  if (!url.startsWith(`${ORIGIN.replace('http', 'ws')}/`))
    unsupported(
      `A WebSocket to ${url}`,
      `a page reaches no outside host with one. Answer it in a --scenario file: ${example}`,
    );
  notice(`nothing answers the WebSocket to ${url}. Give the scenario a "server", or ${example}.`);
  return playScript(url, [0, 0, [], 0, undefined, true], '', listener);
}

/** @param {string} url @param {mock.Script} script @param {string} protocol @param {Listener} listener @returns {Connection} */
function playScript(
  url,
  [nth, latency, messages, interval, closeCode, fails],
  protocol,
  { onOpen, onMessage, onClose },
) {
  let isOpen = true;
  /** Replies keep their order, and race with what the other end sends by itself. @type {number | undefined} */
  let replies;
  /** @param {number} index */
  function sendFrom(index) {
    if (isOpen && index < messages.length)
      mock.receive('message', interval, undefined, () => (sendFrom(index + 1), onMessage(messages[index])));
    else if (isOpen && closeCode) mock.receive('close', interval, replies, () => onClose(closeCode, '', false));
  }
  mock.receive('open', latency, undefined, () =>
    fails ? onClose(ABNORMAL, '', true) : (sendFrom(0), onOpen(protocol)),
  );
  return {
    send(payload) {
      for (const reply of mock.repliesTo(url, nth, decodeUtf8(payload)))
        replies = mock.receive('message', latency, replies, () => onMessage(reply));
    },
    close(code = NO_STATUS, reason) {
      isOpen = false;
      mock.receive('close', latency, replies, () => onClose(code, reason, false));
    },
    abort: () => void (isOpen = false),
  };
}

/** Gives nothing unless it is UTF-8. @param {Uint8Array} bytes */
function decodeStrictly(bytes) {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** @param {string} url @param {string[]} protocols @param {Listener} listener @returns {Connection} */
function connectToServer(url, protocols, { onOpen, onMessage, onClose }) {
  const { FrameReader, OPCODES, isCloseCode, writeFrame } = require('#web/websocket/frames.js');
  const cookies = require('./cookies.js');
  const [reader, address] = [new FrameReader(), url.replace('ws', 'http')];
  const headers = Object.entries({
    connection: 'Upgrade',
    upgrade: 'websocket',
    origin: ORIGIN,
    'sec-websocket-version': '13',
    'sec-websocket-key': KEY,
    'sec-websocket-protocol': protocols.join(', '),
    cookie: cookies.readCookies(address, 'http'),
  }).filter(([, value]) => value);
  let [isOpen, hasSentClose, isOver] = [false, false, false];

  /** @param {number} code @param {string} reason @param {boolean} hasFailed */
  function end(code, reason, hasFailed) {
    if (!isOver) queueTask('websocket', () => onClose(code, reason, hasFailed));
    abort();
  }

  function abort() {
    isOver = true;
    backend.cancel(id);
  }

  /** @type {Connection['close']} */
  function close(code, reason) {
    const payload = code === undefined ? [] : [code >> 8, code & 0xff, ...new TextEncoder().encode(reason)];
    if (!hasSentClose && !isOver) backend.write(id, writeFrame(OPCODES.close, Uint8Array.from(payload)));
    hasSentClose = true;
  }

  /** @param {number} status @param {[string, string][]} pairs */
  function takeHead(status, pairs) {
    const fields = new Map(pairs.map(([name, value]) => [name.toLowerCase(), value]));
    for (const [name, value] of pairs) if (/^set-cookie$/i.test(name)) cookies.writeCookie(value, address, 'http');
    const protocol = fields.get('sec-websocket-protocol') ?? '';
    const isAgreed = protocols.length > 0 ? protocols.includes(protocol) : protocol === '';
    isOpen = status === 101 && fields.get('sec-websocket-accept') === ACCEPT && isAgreed;
    if (isOpen) onOpen(protocol);
    else end(ABNORMAL, '', true);
  }

  /** @param {import('#web/websocket/frames.js').Message} frame */
  function takeFrame({ opcode, payload }) {
    if (opcode === OPCODES.ping) return backend.write(id, writeFrame(OPCODES.pong, payload));
    if (opcode === OPCODES.pong) return;
    const isClose = opcode === OPCODES.close;
    const content = opcode === OPCODES.binary ? payload : decodeStrictly(payload.subarray(isClose ? 2 : 0));
    const code = isClose && payload.length > 0 ? (payload[0] << 8) | payload[1] : undefined;
    if (content === undefined || (code !== undefined && !isCloseCode(code))) return end(ABNORMAL, '', true);
    if (!isClose) return void queueTask('websocket', () => onMessage(content));
    close(code, `${content}`);
    end(code ?? NO_STATUS, `${content}`, false);
  }

  const id = backend.exchange('GET', url, headers, new Uint8Array(), false, (parts) => {
    for (const part of parts) {
      if (part[0] === 'head') takeHead(part[1], part[3]);
      else if (part[0] !== 'chunk') end(ABNORMAL, '', !isOpen);
      else reader.push(part[1]);
      for (let frame; !isOver && (frame = reader.next());) {
        if (typeof frame === 'string') end(ABNORMAL, '', true);
        else takeFrame(frame);
      }
    }
  });
  return {
    send: (payload, isText) =>
      void (isOver || backend.write(id, writeFrame(isText ? OPCODES.text : OPCODES.binary, payload))),
    close,
    abort,
  };
}

module.exports = { ABNORMAL, openConnection };
