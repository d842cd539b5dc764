// about: A reset reaches the peer as ECONNRESET, and a write after both sides have ended is EPIPE.
// order: fixed
const net = require('node:net');

const server = net.createServer((peer) => peer.once('data', (chunk) => (`${chunk}` === 'r' ? peer.resetAndDestroy() : peer.end())));

function connect(request, next) {
  const socket = net.connect(server.address().port, '127.0.0.1', () => socket.write(request)).resume();
  socket.on('error', (error) => console.log(error.message, JSON.stringify(error)));
  return socket.on('close', (hadError) => {
    console.log('close', hadError);
    next();
  });
}

server.listen(0, '127.0.0.1', () => {
  connect('r', () => {
    const socket = connect('e', () => server.close());
    socket.on('end', () => {
      socket.end();
      console.log(socket.write('late', (error) => console.log('callback', error.code)));
    });
  });
});
