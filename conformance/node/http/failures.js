// about: A refused connection, a hang-up, a malformed request and bad arguments each have their own code.
// order: fixed
const http = require('node:http');
const net = require('node:net');
const { once } = require('node:events');
const failure = async (options) => (await once(http.get({ host: '127.0.0.1', ...options }), 'error'))[0];
(async () => {
  const server = http.createServer((request) => request.socket.destroy()).listen(0);
  await once(server, 'listening');
  const { port } = server.address();
  const hangUp = await failure({ port });
  console.log(hangUp.code, hangUp.message);
  const raw = net.connect(port, '127.0.0.1').end('NOT HTTP\r\n\r\n');
  console.log(JSON.stringify(`${Buffer.concat(await raw.toArray())}`));
  await once(server.close(), 'close');
  console.log((await failure({ port })).code);
  for (const options of [{ path: '/a b' }, { method: 'G T' }, { headers: { a: 'x\ny' } }, { protocol: 'ftp:' }]) {
    try {
      http.request(options);
    } catch (error) {
      console.log(error.code);
    }
  }
})();
