'use strict';
/** @import { Hooks, Rule } from './types.js' */

/** Makes connections, data and a child's exit arrive late. The data waits in the kernel. @param {Hooks} hooks */
function delaySockets(hooks) {
  const { Server, Socket } = require('node:net');
  /** @typedef {{ socket?: any, writes: number, heldFor?: number }} End */
  /** @type {{ rules: Rule[], client: End, server: End }[]} */
  const connections = [];

  /** @param {Rule[]} rules @param {...(string | undefined)} parts */
  const begin = (rules, ...parts) => hooks.begin(rules.filter((rule) => parts.includes(rule.part)));

  /** @param {any} socket @param {number | undefined} ms */
  function stopReading(socket, ms) {
    const handle = socket?._handle?._parent ?? socket?._handle;
    if (!ms || !handle?.readStop) return;
    handle.readStop();
    const readStart = (handle.readStart = () => 0);
    function release() {
      if (handle.readStart === readStart && delete handle.readStart && handle.reading && !socket.destroyed)
        handle.readStart();
    }
    hooks.later(ms, release);
    return release;
  }

  /** Holds the other end back, if a rule says so. @param {any} socket @param {'write' | 'end'} what */
  function send(socket, what) {
    const isOwn = (/** @type {End} */ end) => end.socket && (end.socket === socket || end.socket === socket._parent);
    const connection = connections.findLast(({ client, server }) => isOwn(client) || isOwn(server));
    if (!connection || socket.connecting) return {};
    const side = isOwn(connection.client) ? 'client' : 'server';
    const nth = what === 'write' ? ` ${++connection[side].writes}` : '';
    const rule = begin(connection.rules, `${what}${nth} of the ${side}`, `${what} of the ${side}`);
    const other = connection[side === 'client' ? 'server' : 'client'];
    if (other.socket) stopReading(other.socket, rule.finishLate);
    else other.heldFor ??= rule.finishLate;
    return rule;
  }

  /** `fetch` connects later, when its caller is no longer on the stack. @type {{ at?: string }[]} */
  let fetches = [];
  hooks.wrap(globalThis, 'fetch', (own, given) => {
    const call = { at: hooks.site() };
    fetches.push(call);
    return own(...given).finally(() => (fetches = fetches.filter((other) => other !== call)));
  });
  hooks.wrap(Socket.prototype, 'connect', (connect, given, socket) => {
    const rules = hooks.rulesOf('connection', hooks.caller() ?? fetches.shift()?.at ?? hooks.site());
    connections.push({ rules, client: { socket, writes: 0 }, server: { writes: 0 } });
    const { finishLate } = begin(rules, undefined);
    if (!finishLate) return connect(...given);
    hooks.later(finishLate, () => socket.destroyed || connect(...given));
    return Object.assign(socket, { connecting: true });
  });
  hooks.wrap(Server.prototype, 'emit', (emit, [type, socket, ...rest]) => {
    const waits = (/** @type {(typeof connections)[0]} */ { client, server }) =>
      !server.socket && client.socket.localPort === socket.remotePort;
    const server = type === 'connection' && connections.find(waits)?.server;
    if (server) stopReading((server.socket = socket), server.heldFor);
    return emit(type, socket, ...rest);
  });
  hooks.wrap(Socket.prototype, '_writeGeneric', (write, [isList, data, encoding, done], socket) => {
    const { cut } = send(socket, 'write');
    if (cut === undefined) return write(isList, data, encoding, done);
    /** @type {{ chunk: any, encoding: any }[]} */
    const pieces = isList ? data : [{ chunk: data, encoding }];
    const bytes = Buffer.concat(pieces.map((piece) => Buffer.from(piece.chunk, piece.encoding)));
    const [first, rest] = [bytes.subarray(0, cut || bytes.length / 2), bytes.subarray(cut || bytes.length / 2)];
    write(false, first, 'buffer', () => hooks.later(25, () => write(false, rest, 'buffer', done)));
  });
  for (const name of ['_final', '_destroy']) {
    hooks.wrap(Socket.prototype, name, (own, given, socket) => (send(socket, 'end'), own(...given)));
  }
  hooks.wrap(
    require('node:tls').TLSSocket.prototype,
    '_finishInit',
    (own, _, socket) => (send(socket, 'write'), own()),
  );
  hooks.wrap(require('node:child_process').ChildProcess.prototype, 'spawn', (spawn, given, child) => {
    const [rules, result] = [hooks.rulesOf('child', 'any'), spawn(...given)];
    const [output, exit] = ['output', 'exit'].map((part) => begin(rules, part).finishLate);
    // A real child takes long to start, so its output is held until after its exit.
    const releases = (child.stdio ?? []).slice(1).map((/** @type {any} */ pipe) => stopReading(pipe, output && 2000));
    hooks.wrap(child._handle, 'onexit', (own, status) => {
      hooks.later(output, () => releases.forEach((/** @type {any} */ release) => release?.()));
      hooks.later(exit, () => own(...status));
    });
    return result;
  });
  require('node:async_hooks')
    .createHook({
      init(_id, type, _trigger, request) {
        if (!type.endsWith('CONNECTWRAP')) return;
        hooks.wrap(request, 'oncomplete', (own, given) => {
          const rules = connections.findLast(({ client }) => client.socket._handle === given[1])?.rules ?? [];
          hooks.later(begin(rules, 'answer').finishLate, () => own(...given));
        });
      },
    })
    .enable();
}

module.exports = delaySockets;
