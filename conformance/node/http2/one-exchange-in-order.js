// about: The order of both sides in a GET of the compatibility API, up to the close of the session.
// order: free
const http2 = require('node:http2');

const log = (emitter, side, names) => names.forEach((name) => emitter.on(name, () => console.log(side, name)));
const server = http2.createServer((request, response) => {
  console.log('server request');
  log(response, 'response', ['finish', 'close']);
  response.end('hello');
});
server.on('session', (session) => log(session, 'server session', ['remoteSettings', 'localSettings', 'goaway', 'close']));
server.listen(0, '127.0.0.1', () => {
  const session = http2.connect(`http://127.0.0.1:${server.address().port}`);
  log(session, 'client session', ['connect', 'remoteSettings', 'localSettings', 'goaway', 'close']);
  const request = session.request();
  log(request, 'client', ['response', 'data', 'end', 'close']);
  request.on('close', () => session.close(() => server.close()));
});
