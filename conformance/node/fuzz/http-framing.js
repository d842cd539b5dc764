// about: Seeded damage to requests: the server takes and refuses the same ones.
// order: fixed
const http = require('node:http');
const { Duplex } = require('node:stream');
const ROUNDS = 60;
let state = 1;
const below = (count) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % count;
const pick = (items) => items[below(items.length)];

const WHOLE = [
  'GET /a?b HTTP/1.1\r\nHost: h\r\nX-A: b c\r\n\r\n',
  'POST / HTTP/1.1\r\nHost: h\r\nContent-Length: 3\r\n\r\nabc',
  'PUT / HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\n2;e=f\r\nab\r\n0\r\nT: u\r\n\r\n',
  'GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n',
];
const DAMAGE = [
  '',
  '\r',
  '\n',
  '\r\n',
  ' ',
  '\t',
  ':',
  ';',
  ',',
  '"',
  '0',
  'f',
  '-',
  '\0',
  '\xff',
  'Content-Length: 1\r\n',
];

async function send(text) {
  const seen = [];
  const server = http.createServer({ requireHostHeader: false }, (request) => {
    seen.push(request.method, request.url, request.httpVersion, ...request.rawHeaders);
    request
      .setEncoding('latin1')
      .on('data', (body) => seen.push(body))
      .on('error', () => {});
    request.on('end', () => seen.push(request.rawTrailers));
  });
  let failure;
  server.on('clientError', (error) => (failure ??= error.code));
  const socket = new Duplex({ read() {}, write: (_, __, done) => done() });
  server.emit('connection', socket);
  socket.push(Buffer.from(text, 'latin1'));
  await new Promise(setImmediate);
  socket.push(null);
  await new Promise(setImmediate);
  socket.destroy();
  return failure ? 'refused' : JSON.stringify(seen);
}

(async () => {
  for (let round = 0; round < ROUNDS; round++) {
    const whole = pick(WHOLE);
    const place = below(whole.length);
    const text = whole.slice(0, place) + pick(DAMAGE) + whole.slice(place + below(3));
    console.log(JSON.stringify(text), await send(text));
  }
})();
