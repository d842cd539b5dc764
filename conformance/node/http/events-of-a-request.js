// about: Each side of an exchange emits its events in one order, with chunked bodies and trailers.
// order: fixed
const http = require('node:http');
const seen = { client: [], server: [] };
const watch = (side, name, emitter, events) => events.forEach((event) => emitter.on(event, () => seen[side].push(`${name} ${event}`)));
const server = http.createServer((request, response) => {
  watch('server', 'request', request, ['end', 'close']);
  watch('server', 'response', response, ['finish', 'close']);
  request.resume().on('end', () => {
    response.writeHead(201, { Trailer: 'X-Sum', 'Set-Cookie': ['a=1', 'b=2'] });
    response.write('one');
    response.addTrailers({ 'X-Sum': '3' });
    response.end('two');
  });
});
server.listen(0, () => {
  const request = http.request({ port: server.address().port, method: 'POST', agent: false }, (response) => {
    watch('client', 'response', response, ['end', 'close']);
    let body = '';
    response.on('data', (chunk) => (body += chunk));
    response.on('end', () => {
      console.log(response.statusMessage, response.headers['transfer-encoding'], response.headers['set-cookie'], body, response.trailers);
      server.close();
    });
  });
  watch('client', 'request', request, ['socket', 'finish', 'response', 'close']);
  request.end('body');
});
process.on('exit', () => console.log(`${seen.client.join(', ')}\n${seen.server.join(', ')}`));
