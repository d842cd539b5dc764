// about: An address is given back on a tick, and a name through the thread pool.
// order: fixed
const dns = require('node:dns');
dns.lookup('localhost', 4, async (error, address, family) => {
  console.log('name', error, address, family);
  console.log(await dns.promises.lookup('::1', { all: true }));
});
dns.lookup('127.0.0.1', (error, address, family) => console.log('address', error, address, family));
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('microtask'));
for (const args of [[1, () => {}], ['localhost'], ['localhost', 5, () => {}]]) {
  try {
    dns.lookup(...args);
  } catch (error) {
    console.log(error.code);
  }
}
