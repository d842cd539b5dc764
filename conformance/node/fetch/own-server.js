// about: fetch posts, follows a redirect, streams a body, aborts and fails against a server of the same process.
// order: fixed
const http = require('node:http');
const { once } = require('node:events');
const { text } = require('node:stream/consumers');
const server = http.createServer(async (request, response) => {
  if (request.url === '/moved') return response.writeHead(307, { location: '/echo' }).end();
  if (request.url === '/never') return server.emit('waiting');
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify([request.method, request.headers['content-type'], await text(request)]));
});
server.listen(0, '127.0.0.1', async () => {
  const base = `http://127.0.0.1:${server.address().port}`;
  const moved = await fetch(`${base}/moved`, { method: 'POST', body: new URLSearchParams({ a: 'b c' }) });
  console.log(moved.status, moved.redirected, new URL(moved.url).pathname, await moved.json(), moved.bodyUsed);
  console.log((await fetch(`${base}/moved`, { redirect: 'manual' })).status);
  console.log(await text((await fetch(`${base}/echo`)).body));
  const controller = new AbortController();
  server.once('waiting', () => controller.abort());
  await fetch(`${base}/never`, { signal: controller.signal }).catch((error) => console.log(error.name));
  server.closeAllConnections();
  await once(server.close(), 'close');
  await fetch(base).catch((error) => console.log(error.name, error.message));
});
