// about: A keep-alive agent lends its one socket to each request in turn, and each response keeps the context of its request.
// order: fixed
const http = require('node:http');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
let connections = 0;
const server = http.createServer((request, response) => response.end(request.url));
server.on('connection', () => connections++);
server.listen(0, () => {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  let left = 3;
  for (const path of ['/a', '/b', '/c']) {
    storage.run(path, () => {
      http.get({ port: server.address().port, path, agent }, async (response) => {
        console.log(response.statusCode, response.headers.connection, storage.getStore());
        console.log(`${Buffer.concat(await response.toArray())}`);
        if (--left > 0) return;
        console.log('connections', connections);
        agent.destroy();
        server.close(() => console.log('closed'));
      });
    });
  }
});
