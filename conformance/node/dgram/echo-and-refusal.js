// about: A send calls back on a tick, ticks run between datagrams, and a connected socket hears of a closed port.
// order: fixed
const dgram = require('node:dgram');

const [server, client] = [dgram.createSocket('udp4'), dgram.createSocket('udp4')];
server.on('message', (message, { address, size }) => {
  console.log('message', `${message}`, address, size);
  process.nextTick(() => console.log('tick'));
  if (size === 3) server.close(() => client.send('lost'));
});
client.on('error', (error) => client.close(() => console.log(error.syscall, error.code)));
server.bind(0, '127.0.0.1', () => {
  client.connect(server.address().port, '127.0.0.1', () => {
    client.send(Buffer.alloc(70_000), (error) => console.log(error.code));
    for (const text of ['a', 'bb', 'ccc']) client.send(text, (error, count) => console.log('sent', count));
    console.log('after the sends');
  });
});
