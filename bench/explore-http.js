// A client asks its own server three things at once, and lists the answers as they come.
const http = require('node:http');

const server = http.createServer((request, response) => response.end(request.url));
server.listen(0, '127.0.0.1', () => {
  const answers = [];
  for (const path of ['/a', '/b', '/c']) {
    http.get({ host: '127.0.0.1', port: server.address().port, path }, (response) => {
      let body = '';
      response.on('data', (chunk) => (body += chunk));
      response.on('end', () => {
        if (answers.push(body) < 3) return;
        console.log(answers.join(' '));
        server.close();
      });
    });
  }
});
