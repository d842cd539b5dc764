// about: In TLS 1.3 the client is secure first, and in 1.2 the server. Sessions, data and the end follow.
// order: free
const tls = require('node:tls');
const { certify } = require('./res/certificates.js');

const own = certify('localhost');
const log = (emitter, side, names) => names.forEach((name) => emitter.on(name, () => console.log(side, name)));

function exchange(maxVersion, next) {
  const server = tls.createServer({ ...own, maxVersion }, (peer) => {
    console.log('server secureConnection', peer.getProtocol(), peer.getCipher().name, peer.servername);
    log(peer, 'server', ['data', 'end']);
    peer.once('data', () => peer.end('pong'));
  });
  log(server, 'server', ['connection']);
  server.listen(0, '127.0.0.1', () => {
    const client = tls.connect({ port: server.address().port, host: '127.0.0.1', servername: 'localhost', ca: own.cert });
    log(client, 'client', ['secure', 'secureConnect', 'session', 'data', 'end']);
    client.write('ping');
    client.on('close', () => server.close(next));
  });
}
exchange('TLSv1.3', () => exchange('TLSv1.2'));
