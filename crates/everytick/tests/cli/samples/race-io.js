const fs = require('node:fs');
const net = require('node:net');
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

const cases = {
  calls() {
    fs.writeFileSync('data', 'old');
    fs.writeFile('data', 'new', () => {});
    fs.readFile('data', 'utf8', (_, text) => console.log(text, '|', fs.readFileSync('data', 'utf8')));
  },
  socket() {
    const server = net.createServer((socket) => socket.end('ab', () => server.close()));
    server.listen(0, () => net.connect(server.address().port).on('data', (data) => console.log(`${data}`)));
  },
  wake() {
    setImmediate(() => console.log('immediate')).unref();
    fs.stat('.', () => console.log('stat'));
  },
  worker() {
    if (!isMainThread) return parentPort.postMessage('message');
    new Worker(__filename, { argv: ['worker'] }).on('message', console.log);
    setTimeout(console.log, 10, 'timeout');
  },
};
cases[process.argv[2]]();
