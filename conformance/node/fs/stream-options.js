// about: File streams keep to a range, write at a position, and close their file when destroyed.
// order: fixed
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'case-')));
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

const { once } = require('node:events');
const { pipeline } = require('node:stream/promises');

function watch(name, stream) {
  for (const event of ['open', 'end', 'finish', 'close']) stream.on(event, () => console.log(name, event));
  stream.on('error', (error) => console.log(name, error.code ?? error.message));
  return new Promise((resolve) => stream.on('close', resolve));
}

(async () => {
  fs.writeFileSync('source', '0123456789');
  const range = fs.createReadStream('source', { start: 2, end: 6, highWaterMark: 2 });
  await pipeline(range, fs.createWriteStream('copy'));
  console.log(range.bytesRead, range.path, fs.readFileSync('copy', 'utf8'));

  const patch = fs.createWriteStream('source', { flags: 'r+', start: 3 });
  await watch('patch', patch.end('abc'));
  console.log(patch.bytesWritten, patch.fd, fs.readFileSync('source', 'utf8'));

  await watch('destroyed early', fs.createReadStream('source').destroy());
  await watch('no folder', fs.createWriteStream('absent/file').end('x', (error) => console.log('end callback', error.code)));
  await watch('directory', fs.createReadStream('.').resume());

  const busy = fs.createWriteStream('busy');
  await once(busy, 'ready');
  await new Promise(setImmediate);
  busy.write('x', (error) => console.log('write callback', error.code));
  await watch('busy', busy.destroy(new Error('stop')));

  const fd = fs.openSync('source');
  await once(fs.createReadStream(null, { fd, autoClose: false }).resume(), 'end');
  console.log('left open:', fs.fstatSync(fd).size);
})();
