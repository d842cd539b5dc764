// about: What one poll has reported keeps its order in the next, and that holds for the thread pool as for a socket.
// order: free
const net = require('node:net');
const zlib = require('node:zlib');

const seen = [];
process.on('exit', () => console.log(seen.join(' ')));
const server = net.createServer((socket) => {
  server.close();
  socket.end();
});
server.listen(0, () =>
  net
    .connect(server.address().port, '127.0.0.1')
    .on('end', () => seen.push('end'))
    .resume(),
);
zlib.gzip('two trips', () => seen.push('gzip'));
setImmediate(() => setImmediate(() => seen.push('second turn')));
