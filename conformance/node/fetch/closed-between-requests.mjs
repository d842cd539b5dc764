// about: a fetch straight after another does not take the connection that the server has just closed
// order: free
import http from 'node:http';

const server = http.createServer((_request, response) => {
  const { socket } = response;
  response.end('hi');
  socket.end();
});
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
for (let i = 0; i < 4; i++) {
  const text = fetch(`http://127.0.0.1:${server.address().port}`).then((response) => response.text());
  console.log(await text.catch((error) => error.cause.code));
}
server.close();
