// about: A Unix socket has a file while it listens, is found through a link, and is refused before the check phase.
// order: fixed
const fs = require('node:fs');
const net = require('node:net');
const os = require('node:os');

const folder = fs.mkdtempSync(`${os.tmpdir()}/sockets-`);
const path = `${folder}/socket`;
const failure = (emitter) => new Promise((resolve) => emitter.on('error', (error) => resolve(`${error.syscall} ${error.code}`)));

const server = net.createServer((peer) => peer.end(`from ${peer.remoteAddress}`));
server.listen(path, async () => {
  console.log(server.address() === path, fs.statSync(path).isSocket());
  console.log(await failure(net.createServer().listen(path)));
  console.log(await failure(net.createServer().listen(`${folder}/absent/socket`)));
  console.log(await failure(net.connect(__filename)));
  fs.linkSync(path, `${folder}/link`);
  console.log((await net.connect(`${folder}/link`).toArray()).join(''));
  server.close();
  console.log(fs.existsSync(path), await failure(net.connect(path)), await failure(net.connect(`${folder}/link`)));
  setImmediate(() => {
    net.connect(path).on('error', () => console.log('refused'));
    setImmediate(() => console.log('immediate', fs.rmSync(folder, { recursive: true })));
  });
});
