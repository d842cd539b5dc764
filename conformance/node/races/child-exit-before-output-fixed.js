// about: The output of two children is judged at `close`, which follows the end of their pipes.
// order: fixed
const { spawn } = require('node:child_process');
const run = () =>
  new Promise((done) => {
    let text = '';
    const child = spawn('echo', ['hello']);
    child.stdout.on('data', (d) => {
      text += d;
    });
    child.on('close', () => done(text));
  });
Promise.all(Array.from({ length: 2 }, run)).then((all) =>
  console.log(all.every((t) => t === 'hello\n') ? 'ok' : 'BUG: output is missing'),
);
