// about: A WebSocket opens, joins fragments, inflates, answers a ping and closes. A refusal is an error and then a close.
// order: fixed
const { createHash } = require('node:crypto');
const http = require('node:http');
const zlib = require('node:zlib');

const frame = (first, payload) => Buffer.concat([Buffer.from([first, payload.length]), Buffer.from(payload)]);
const received = [];
const server = http.createServer().on('upgrade', ({ url, headers }, socket) => {
  if (url === '/refused') return socket.end('HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n').resume();
  const proof = createHash('sha1').update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest('base64');
  socket.write(
    `HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: ${proof}\r\n` +
      'Sec-WebSocket-Protocol: chat\r\nSec-WebSocket-Extensions: permessage-deflate\r\n\r\n',
  );
  const deflated = zlib.deflateRawSync('inflated', { finishFlush: zlib.constants.Z_SYNC_FLUSH }).subarray(0, -4);
  socket.write(Buffer.concat([frame(0x01, 'frag'), frame(0x89, 'p'), frame(0x80, 'ments'), frame(0xc1, deflated), frame(0x82, [1, 2])]));
  let unread = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    for (unread = Buffer.concat([unread, chunk]); unread.length >= 6 + (unread[1] & 127); unread = unread.subarray(6 + (unread[1] & 127))) {
      const payload = unread.subarray(6, 6 + (unread[1] & 127)).map((byte, at) => byte ^ unread[2 + (at % 4)]);
      received.push(`${unread[0] & 15}:${Buffer.from(payload).toString('hex')}`);
      if (unread[0] === 0x88) socket.end(frame(0x88, payload));
    }
  });
});

function watch(path, next) {
  const socket = new WebSocket(`ws://localhost:${server.address().port}${path}`, 'chat');
  socket.binaryType = 'arraybuffer';
  socket.onopen = () => console.log('open', socket.protocol, socket.extensions, socket.send('hi'));
  socket.onerror = ({ type, error }) => console.log(type, error.name, socket.readyState);
  socket.onmessage = ({ data }) => {
    console.log('message', data.byteLength ?? data);
    if (data.byteLength) socket.close(3001, 'bye');
  };
  socket.onclose = ({ code, reason, wasClean }) => next(console.log('close', code, reason, wasClean));
}
server.listen(0, () => watch('/', () => watch('/refused', () => server.close(() => console.log(`${received}`)))));
