// about: A pipeline into a request ends with the request's 'abort', before its socket has closed.
// order: fixed
const http = require('http');
const { PassThrough, pipeline } = require('stream');
const server = http.createServer().listen(0, '127.0.0.1', () => {
  const body = new PassThrough();
  const request = http.request({ port: server.address().port, host: '127.0.0.1', method: 'POST' });
  for (const name of ['abort', 'error', 'close']) request.on(name, (error) => console.log(name, error?.code ?? ''));
  request.on('close', () => server.close());
  pipeline(body, request, (error) => console.log('pipeline', error.message));
  request.on('socket', (socket) => socket.on('connect', () => body.destroy(new Error('the body broke'))));
});
