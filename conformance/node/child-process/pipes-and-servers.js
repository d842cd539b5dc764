// about: Children read and write pipes, one child's pipe can feed another, and a child's server is on its parent's network.
// order: fixed
const { exec, spawn } = require('child_process');
const { once } = require('events');
const { text } = require('stream/consumers');
(async () => {
  const cat = spawn('cat');
  const upper = spawn('node', ['-e', 'process.stdin.on("data", (data) => process.stdout.write(`${data}`.toUpperCase()))'], { stdio: [cat.stdout, 'pipe', 'inherit'] });
  cat.stdin.end('through two children');
  console.log(await text(upper.stdout));
  const server = spawn('node', ['-e', 'const server = http.createServer((_, reply) => reply.end("served")).listen(0, () => console.log(`${server.address().port}`))']);
  const [port] = await once(server.stdout, 'data');
  console.log(await (await fetch(`http://127.0.0.1:${Number(`${port}`)}`)).text());
  server.kill();
  exec('echo out; echo err >&2; exit 3', (error, ...outputs) => console.log(error.code, JSON.stringify(error.message), outputs));
})();
