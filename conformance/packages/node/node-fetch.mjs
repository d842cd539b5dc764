// about: node-fetch follows a redirect and unzips a body.
// order: fixed
import http from 'node:http';
import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import fetch from 'node-fetch';
const server = http.createServer((request, response) => {
  if (request.url === '/old') response.writeHead(302, { location: '/new' }).end();
  else response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('{"zipped":true}'));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const response = await fetch(`http://127.0.0.1:${server.address().port}/old`);
console.log(response.status, response.redirected, await response.json());
server.close();
