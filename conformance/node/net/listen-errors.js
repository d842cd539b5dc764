// about: A port in use, or a foreign address, is an error event on a tick; bad arguments throw.
// order: fixed
const net = require('node:net');

for (const attempt of [() => net.createServer().listen(70000), () => net.createServer().listen({}), () => net.connect({}), () => net.connect(-1)]) {
  try { attempt(); } catch (error) { console.log(error.code, error.message); }
}
console.log(['127.0.0.1', '::1', 'fe80::1%lo', '01.2.3.4', 'localhost'].map(net.isIP));

const first = net.createServer().listen(() => {
  const { port } = first.address();
  try { first.listen(); } catch (error) { console.log(error.code); }
  const second = net.createServer().listen(port, '127.0.0.1');
  second.on('error', (error) => {
    console.log(`${error.message} ${JSON.stringify(error)}`.replaceAll(port, 'PORT'));
    second.close((closeError) => console.log(closeError.code));
    first.close();
  });
});
console.log(first.listening, first.address().address, first.address().family);
