// about: HTTPS keeps a connection, and fails with its own code against a server with no TLS.
// order: fixed
const http = require('node:http');
const https = require('node:https');
const { certify } = require('./res/certificates.js');

const own = certify('localhost');
const listen = (server) => new Promise((resolve) => server.listen(0, () => resolve(server.address().port)));
const get = (module, options) =>
  new Promise((resolve) => {
    const request = module.get(options, async (response) => {
      const body = (await response.toArray()).join('');
      setImmediate(resolve, `${response.statusCode} ${body} reused: ${request.reusedSocket}`);
    });
    request.on('error', (error) => resolve(error.code));
  });

(async () => {
  const [secure, plain] = [https.createServer(own, (request, response) => response.end(request.url)), http.createServer()];
  const [port, plainPort] = [await listen(secure), await listen(plain)];
  console.log(await get(https, { port, ca: own.cert, path: '/first' }));
  console.log(await get(https, { port, ca: own.cert, path: '/second' }));
  console.log(await get(https, { port }));
  console.log(await fetch(`https://localhost:${port}`).catch((error) => error.cause.code));
  console.log(await get(https, { port: plainPort }));
  console.log(await get(http, { port }));
  secure.close();
  plain.close();
})();
