// about: what net.connect asks of a lookup, which answers it takes, and that it uses a replaced dns.lookup
// order: fixed
const dns = require('dns');
const net = require('net');

const own = { address: '127.0.0.1', family: 4 };
const cases = [
  [{}, [null, [own, own]]],
  [{}, [null, [{ address: 'nonsense', family: 4 }, own]]],
  [{}, [null, [{ address: '127.0.0.1' }]]],
  [{}, [new Error('unknown')]],
  [{ family: 4 }, [null, '127.0.0.1', 4]],
  [{ family: 4 }, [null, '127.0.0.1']],
  [{ family: 4 }, [null, [own]]],
  [{ autoSelectFamily: false, hints: dns.V4MAPPED }, [null, '127.0.0.1', 4]],
  [{ lookup: undefined }, [null, [own]]],
];
const server = net.createServer((socket) => socket.end()).listen(0, '127.0.0.1', async () => {
  for (const [options, answer] of cases) {
    const log = [];
    const lookup = (dns.lookup = (host, asked, callback) => {
      log.push(host, JSON.stringify(asked));
      setImmediate(callback, ...answer);
    });
    const socket = net.connect({ host: 'localhost', port: server.address().port, lookup, ...options }).resume();
    socket.on('lookup', (error, address, family) => log.push(`${error?.message} ${address} ${family}`));
    socket.on('connect', () => log.push('connected')).on('error', (error) => log.push(error.code ?? error.message));
    await new Promise((resolve) => socket.on('close', resolve));
    console.log(log.join(', '));
  }
  server.close();
});
