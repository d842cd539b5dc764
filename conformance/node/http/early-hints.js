// about: Early hints reach the client as an informational response, with the links in one Link field.
// order: fixed
const http = require('node:http');

const server = http.createServer((request, response) => {
  response.writeEarlyHints({ link: ['</a.css>; rel=preload', '</b.js>; rel=preload'], 'x-trace': '7' });
  response.end();
});
server.listen(0, () => {
  http
    .get({ port: server.address().port }, (response) => response.resume().on('end', () => server.close()))
    .on('information', ({ statusCode, rawHeaders }) => console.log(statusCode, rawHeaders));
});
