// about: A TLS write ends at the start of the check phase, before an immediate that was set earlier.
// order: fixed
const tls = require('node:tls');
const { certify } = require('./res/certificates.js');

const own = certify('localhost');
const server = tls.createServer(own, (peer) => peer.resume().write('hello'));
server.listen(0, () => {
  const client = tls.connect({ port: server.address().port, ca: own.cert });
  client.once('data', () => {
    setImmediate(() => console.log('immediate'));
    client.write('a', () => {
      console.log('written');
      setImmediate(() => client.end(() => server.close()));
    });
    process.nextTick(() => console.log('tick'));
  });
});
