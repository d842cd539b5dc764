// Gives mutated input to the parsers of Node's modules. Each must answer, or throw one of its own errors.
const { spawnSync } = require('node:child_process');
const dgram = require('node:dgram');
const { Resolver } = require('node:dns/promises');
const { once } = require('node:events');
const http = require('node:http');
const http2 = require('node:http2');
const net = require('node:net');
const v8 = require('node:v8');

const ROUNDS = Number(process.argv[2]);
const below = (count) => Math.floor(Math.random() * count);

function mutated(sample, from = 0) {
  const bytes = [...Buffer.from(sample)];
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const [at, byte] = [from + below(bytes.length - from), below(2) ? below(256) : bytes[below(bytes.length)]];
    bytes.splice(at, below(4) ? 1 : below(3), ...(below(6) ? [byte] : []));
  }
  return Buffer.from(bytes);
}

/** A fault of ours shows as one of the engine's own errors, which have no code. */
function check(error) {
  if (error.constructor !== Error && !error.code) throw error;
}

async function fuzz(name, rounds, attempt) {
  for (let round = 0; round < rounds; round++) await Promise.try(attempt).catch(check);
  console.log(name);
}

async function listening(server) {
  await once(server.listen(0), 'listening');
  return server.address().port;
}

async function main() {
  const value = v8.serialize([{ a: 1.5, b: 'é€' }, new Map([[1n, /a/g]]), new Set([new Date(0)]), Buffer.from('ab'), new Error('x')]);
  await fuzz('v8', ROUNDS * 4, () => v8.deserialize(mutated(value)));

  const line = `A=1 echo "a $A" 'b' \\c | cat > /tmp/out 2>&1 && pwd; false || echo \${B}`;
  await fuzz('shell', ROUNDS / 4, () => {
    const { stderr } = spawnSync(mutated(line).toString(), { shell: true, env: { PATH: '/bin' } });
    if (/^(?:Type|Range|Syntax)Error:/m.test(stderr)) throw new TypeError(stderr);
  });

  const names = dgram.createSocket('udp4', (query, from) => {
    const answer = [0xc0, 12, 0, 15, 0, 1, 0, 0, 0, 60, 0, 7, 0, 5, 2, 109, 120, 0xc0, 12];
    const head = [query[0], query[1], 0x81, 0x80, 0, 1, 0, 1, 0, 0, 0, 0];
    names.send(mutated([...head, ...query.subarray(12, query.indexOf(0, 12) + 5), ...answer], 2), from.port);
  });
  await once(names.bind(0), 'listening');
  const resolver = new Resolver({ timeout: 10, tries: 1 });
  resolver.setServers([`127.0.0.1:${names.address().port}`]);
  await fuzz('dns', ROUNDS, () => resolver.resolveMx('a.test'));

  const frames = ['000006040000000000000400001000', '000006010400000001838684010161', '0000020001000000016869', '00000408000000000000000009'];
  const preface = 'PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n';
  const exchange = Buffer.concat([Buffer.from(preface), Buffer.from(frames.join(''), 'hex')]);
  const port = await listening(http2.createServer((request, response) => request.on('error', check).pipe(response)).on('sessionError', check));
  await fuzz('http2', ROUNDS, () => once(net.connect(port).resume().end(mutated(exchange, preface.length)), 'close'));

  const upgrades = http.createServer().on('upgrade', ({ headers }, socket) => {
    const accept = require('node:crypto').hash('sha1', `${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`, 'base64');
    socket.write(`HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`);
    socket.on('error', check).resume().end(mutated(Buffer.from('0102686989017880012182020102880203e8', 'hex')));
  });
  const url = `ws://localhost:${await listening(upgrades)}`;
  await fuzz('websocket', ROUNDS, () => new Promise((resolve) => (new WebSocket(url).onclose = resolve)));
  process.exit();
}

main();
