const { createHash } = require('node:crypto');
const http = require('node:http');

let streams = 0;
const routes = {
  echo({ method, url, headers }, response, body) {
    const type = headers['content-type']?.replace(/boundary=.*/, 'boundary');
    const text = body.replace(/-+WebKitFormBoundary\w+/g, '--');
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify([method, url, type, headers.cookie, headers['x-own'], 'origin' in headers, text]));
  },
  form({ method, url, headers }, response, body) {
    const seen = [method, url, headers['content-type']?.split(';')[0], body.replace(/-+WebKitFormBoundary\w+/g, '--')];
    response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(`<script>console.log(${JSON.stringify(JSON.stringify(seen))}); location.replace('forms.html')</script>`);
  },
  login: (_, response) => response.writeHead(303, { location: '/echo?in', 'set-cookie': ['id=7; HttpOnly', 'seen=1'] }).end(),
  empty: (_, response) => response.writeHead(204).end(),
  broken(_, response) {
    response.writeHead(200, { 'content-length': 9 }).write('half');
    setTimeout(() => response.destroy(), 50);
  },
  zipped: (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(require('node:zlib').gzipSync('unzipped')),
  script: (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end('console.log("script")'),
  events({ headers }, response) {
    if (++streams > 2) return response.writeHead(204).end();
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (streams === 2) return response.end(`data: after ${headers['last-event-id']}\n\ndata: cut short`);
    response.end('\ufeff: comment\nretry: 20\ndata:one\r\ndata:  two\r\rid: 4\nevent: own\ndata\n\nevent: dropped\n\ndata: é\n\n');
  },
};

const server = http.createServer(async (request, response) => {
  const body = Buffer.concat(await request.toArray()).toString();
  const route = routes[request.url.slice(1).split('?')[0]];
  if (route) route(request, response, body);
  else response.writeHead(404).end('none');
});

const frame = (opcode, payload) => Buffer.concat([Buffer.of(0x80 | opcode, Buffer.byteLength(payload)), Buffer.from(payload)]);

// An echo of short messages, which also takes commands.
server.on('upgrade', ({ url, headers }, socket) => {
  socket.on('error', () => {});
  if (url === '/refused') return socket.end('HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n');
  const accept = createHash('sha1').update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest('base64');
  const protocol = headers['sec-websocket-protocol'] ? 'Sec-WebSocket-Protocol: second\r\n' : '';
  socket.write(`HTTP/1.1 101 Switching\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: ${accept}\r\n${protocol}\r\n`);
  let hasClosed = false;
  socket.on('data', (bytes) => {
    for (let length; bytes.length > 0; bytes = bytes.subarray(6 + length)) {
      length = bytes[1] & 0x7f;
      const [opcode, payload] = [bytes[0] & 0xf, bytes.subarray(6, 6 + length).map((byte, at) => byte ^ bytes[2 + (at % 4)])];
      if (opcode === 8) socket.end(hasClosed ? '' : frame(8, payload));
      else if (opcode === 10) socket.write(frame(1, `pong ${payload}`));
      else if (`${payload}` === 'ping') socket.write(frame(9, 'x'));
      else if (`${payload}` === 'twice') socket.write(Buffer.concat([frame(1, 'first'), frame(1, 'second')]));
      else if (`${payload}` === 'break') socket.destroy();
      else if (`${payload}` === 'close') hasClosed = socket.write(frame(8, Buffer.from('\x0f\xa0bye', 'latin1')));
      else socket.write(frame(opcode, payload));
    }
  });
});

server.listen(process.env.PORT ?? 3000);
