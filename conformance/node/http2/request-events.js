// about: The events of a request with a body and trailers, on each side.
// order: fixed
const http2 = require('node:http2');

const seen = { server: [], client: [] };
const log = (emitter, side, names) => names.forEach((name) => emitter.on(name, () => seen[side].push(name)));

const server = http2.createServer();
server.on('stream', (stream, headers) => {
  seen.server.push(headers[':path']);
  log(stream, 'server', ['data', 'end', 'wantTrailers', 'close']);
  stream.on('wantTrailers', () => stream.sendTrailers({ done: 'yes' }));
  stream.on('end', () => {
    stream.respond({ ':status': 201 }, { waitForTrailers: true });
    stream.end('pong');
  });
});
server.listen(0, () => {
  const session = http2.connect(`http://localhost:${server.address().port}`);
  log(session, 'client', ['connect', 'remoteSettings']);
  const request = session.request({ ':method': 'POST', ':path': '/ping' });
  log(request, 'client', ['ready', 'finish', 'response', 'trailers', 'end', 'close']);
  request.resume().end('ping');
  request.on('close', () => session.close(() => server.close()));
});
process.on('exit', () => console.log(`${seen.server}\n${seen.client}`));
