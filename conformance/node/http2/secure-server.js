// about: A secure server speaks HTTP/2 or HTTP/1, and a large body passes its flow control whole.
// order: fixed
const http2 = require('node:http2');
const https = require('node:https');
const { certify } = require('../tls/res/certificates.js');

const own = certify('localhost');
const body = Buffer.alloc(200_000, 'abcdefg');
const server = http2.createSecureServer({ ...own, allowHTTP1: true }, (request, response) => {
  response.setHeader('version', request.httpVersion);
  request.pipe(response);
});
server.listen(0, async () => {
  const { port } = server.address();
  const session = http2.connect(`https://localhost:${port}`, { ca: own.cert });
  const request = session.request({ ':method': 'POST' }).end(body);
  request.on('response', (headers) => console.log(session.alpnProtocol, headers.version));
  console.log(Buffer.concat(await request.toArray()).equals(body));
  session.close();
  https.get({ port, ca: own.cert, agent: false }, (response) => {
    console.log(response.headers.version);
    response.resume().on('end', () => server.close());
  });
});
