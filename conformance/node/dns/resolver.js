// about: A resolver asks the program's own name server, and reads its answers and failures.
// order: fixed
const dgram = require('node:dgram');
const { Resolver } = require('node:dns/promises');

const DATA = { 1: [10, 0, 0, 1], 15: [0, 5, 2, 109, 120, 0xc0, 12], 16: [1, 97, 2, 98, 99], 33: [0, 1, 0, 2, 0, 80, 1, 98, 0] };
const server = dgram.createSocket('udp4', (query, from) => {
  const question = query.subarray(12, query.indexOf(0, 12) + 5);
  const type = question.at(-3);
  const [data, code] = [DATA[type], question.includes('absent') ? 3 : 0];
  const answer = data && !code ? [0xc0, 12, 0, type, 0, 1, 0, 0, 0, 60, 0, data.length, ...data] : [];
  const head = [query[0], query[1], 0x81, 0x80 | code, 0, 1, 0, answer.length ? 1 : 0, 0, 0, 0, 0];
  server.send(Buffer.from([...head, ...question, ...answer]), from.port, from.address);
});
server.bind(0, '127.0.0.1', async () => {
  const resolver = new Resolver();
  resolver.setServers([`127.0.0.1:${server.address().port}`]);
  const show = (promise) => promise.then((found) => console.log(JSON.stringify(found)), (error) => console.log(error.message));
  await show(resolver.resolve4('a.test', { ttl: true }));
  for (const type of ['MX', 'TXT', 'SRV', 'AAAA']) await show(resolver.resolve('b.test', type));
  await show(resolver.resolve4('absent.test'));
  server.close();
});
