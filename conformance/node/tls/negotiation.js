// about: ALPN, SNI, client certificates and versions are agreed, or refused with an alert.
// order: fixed
const tls = require('node:tls');
const { certify } = require('./res/certificates.js');

const root = certify('root', { isAuthority: true });
const [own, other, user] = ['localhost', 'other.test', 'user'].map((name) => certify(name, { issuer: root }));
const asking = { requestCert: true, ca: root.cert };
const cases = {
  alpn: [{ ALPNProtocols: ['b', 'a'] }, { ALPNProtocols: ['a', 'b'] }],
  'no common protocol': [{ ALPNProtocols: ['b'] }, { ALPNProtocols: ['a'] }],
  sni: [{ SNICallback: (name, done) => setImmediate(done, null, tls.createSecureContext(other)) }, { servername: 'other.test' }],
  'client certificate': [asking, user],
  'no client certificate': [asking, {}],
  'optional client certificate': [{ ...asking, rejectUnauthorized: false }, {}],
  'no common version': [{ minVersion: 'TLSv1.3' }, { maxVersion: 'TLSv1.2' }],
};

(async () => {
  for (const [name, [serverOptions, clientOptions]] of Object.entries(cases)) {
    const seen = {};
    const server = tls.createServer({ ...own, ...serverOptions }, (peer) => {
      seen.server = [peer.alpnProtocol, peer.servername, peer.authorized, peer.getPeerCertificate().subject?.CN];
      peer.end();
    });
    server.on('tlsClientError', (error) => (seen.server = error.code));
    await new Promise((resolve) => server.listen(0, resolve));
    const client = tls.connect({ port: server.address().port, ca: root.cert, ...clientOptions }, () => {
      seen.client = [client.alpnProtocol, client.getPeerCertificate().subject.CN];
    });
    client.resume().on('error', (error) => (seen.client = error.code));
    await new Promise((resolve) => client.on('close', () => server.close(() => setImmediate(resolve))));
    console.log(name, JSON.stringify([seen.server, seen.client]));
  }
})();
