// about: net, http and fetch publish on their own channels, and a subscriber can add a header to a fetch
// order: fixed
import channels from 'node:diagnostics_channel';
import http from 'node:http';

const seen = { client: [], server: [] };
const NAMES = `net.client.socket net.server.socket tracing:net.server.listen:asyncStart tracing:net.server.listen:asyncEnd
  http.client.request.created http.client.request.start http.client.request.error http.client.response.finish
  http.server.request.start http.server.response.created http.server.response.finish undici:request:create
  undici:client:sendHeaders undici:request:bodySent undici:request:headers undici:request:trailers undici:request:error`;
for (const name of NAMES.split(/\s+/)) {
  channels.subscribe(name, (message) => seen[/server/.test(name) ? 'server' : 'client'].push(`${name} ${Object.keys(message)}`));
}
channels.subscribe('undici:request:create', ({ request }) => request.addHeader('x-trace', `${request.method} ${request.path}`));
const server = http.createServer((request, response) => {
  if (request.url === '/closed') response.destroy();
  else response.setHeader('connection', 'close').end(request.headers['x-trace']);
});
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
const origin = `http://127.0.0.1:${server.address().port}`;
for (const path of ['/a?b', '/closed']) {
  await new Promise((resolve) => http.get(origin + path, { agent: false }, (r) => r.resume().on('end', resolve)).on('error', resolve));
  console.log(await fetch(origin + path).then((response) => response.text(), () => 'failed'));
}
server.close(() => console.log([...seen.client, ...seen.server].join('\n')));
