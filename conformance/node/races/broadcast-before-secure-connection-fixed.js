// about: A broadcast waits until both ends of a TLS connection are secure.
// order: fixed
const { once } = require('node:events');
const fs = require('node:fs');
const tls = require('node:tls');
const { certify } = require('../tls/res/certificates.js');

const own = certify('localhost');
const members = new Set();
const server = tls.createServer(own, (peer) => members.add(peer.on('error', () => {}).resume()));

server.listen(0, '127.0.0.1', async () => {
  const client = tls.connect({ port: server.address().port, host: '127.0.0.1', servername: 'localhost', ca: own.cert });
  await Promise.all([once(client, 'secureConnect'), once(server, 'secureConnection')]);
  for (let input = 0; input < 3; input++) await fs.promises.stat(__filename);
  console.log(members.size === 1 ? 'ok' : 'BUG: the broadcast missed a client that was connected');
  client.resume().end();
  server.close();
});
