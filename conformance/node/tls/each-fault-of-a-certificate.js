// about: Each way in which a certificate can be wrong has its own code.
// order: fixed
const tls = require('node:tls');
const { certify } = require('./res/certificates.js');

const root = certify('root', { isAuthority: true });
const middle = certify('middle', { isAuthority: true, issuer: root });
const leaf = certify('leaf', { issuer: root });
const own = (options) => certify('localhost', options);
const alone = own();
const cases = {
  trusted: [[own({ issuer: root })], root],
  'through a middle': [[own({ issuer: middle }), middle], root],
  'trusted itself': [[alone], alone],
  'self-signed': [[alone], root],
  'no issuer': [[own({ issuer: middle })], root],
  'no root': [[own({ issuer: middle }), middle], alone],
  'unknown root': [[own({ issuer: root }), root], alone],
  'only the middle trusted': [[own({ issuer: middle })], middle],
  expired: [[own({ issuer: root, to: 2001 })], root],
  'expired and self-signed': [[own({ to: 2001 })], root],
  early: [[own({ issuer: root, from: 2100 })], root],
  forged: [[own({ issuer: root, signer: middle })], root],
  'issued by a leaf': [[own({ issuer: leaf }), leaf], root],
  'another name': [[leaf], root],
};

(async () => {
  for (const [name, [chain, trusted]] of Object.entries(cases)) {
    const server = tls.createServer({ key: chain[0].key, cert: chain.map(({ cert }) => cert).join('') }, (peer) => peer.resume());
    await new Promise((resolve) => server.listen(0, resolve));
    const client = tls.connect({ port: server.address().port, ca: trusted.cert }, () => {
      console.log(`${name}: authorized`);
      client.resume().end();
    });
    client.on('error', (error) => console.log(`${name}: ${error.code}, ${error.message}`));
    await new Promise((resolve) => client.on('close', () => server.close(resolve)));
  }
})();
