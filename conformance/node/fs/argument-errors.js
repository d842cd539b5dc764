// about: Bad arguments are refused with coded errors before any file is touched.
// order: fixed
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'case-')));
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

const buffer = Buffer.alloc(4);
const fd = fs.openSync('file', 'w+');
const attempts = [
  () => fs.readFileSync(), () => fs.readFileSync('a\0b'), () => fs.readFileSync('file', 'morse'), () => fs.readFileSync('file', 5),
  () => fs.readFileSync(new URL('http://localhost/')), () => fs.readFile('file'), () => fs.readFile('file', 'utf8'),
  () => fs.writeFileSync('file', 5), () => fs.writeFileSync('file', {}), () => fs.writeFileSync('file', '', { flush: 1 }),
  () => fs.openSync('file', 'rw'), () => fs.openSync('file', 'r', '9'), () => fs.closeSync('3'), () => fs.closeSync(999),
  () => fs.readSync(fd, 'text'), () => fs.readSync(fd, buffer, 2, 3), () => fs.readSync(fd, buffer, -1, 1),
  () => fs.readSync(fd, buffer, 0, 1, 'end'), () => fs.readSync(fd, Buffer.alloc(0), 0, 1), () => fs.writeSync(fd, 5),
  () => fs.writeSync(fd, buffer, 5), () => fs.writeSync(fd, buffer, 1, 4), () => fs.writevSync(fd, ['text']),
  () => fs.ftruncateSync(fd, 1.5), () => fs.accessSync('file', 8), () => fs.chmodSync('file'), () => fs.chownSync('file', -2, 0),
  () => fs.utimesSync('file', 'noon', 1), () => fs.mkdirSync('dir', { recursive: 1 }), () => fs.rmSync('file', { force: 1 }),
  () => fs.rmdirSync('dir', { recursive: true }), () => fs.renameSync('file', 5), () => fs.symlinkSync('a', 'b', 'pipe'),
  () => fs.createReadStream('file', { start: 2, end: 1 }), () => fs.createWriteStream(null, { fd: 'one' }),
];
for (const attempt of attempts) {
  try {
    console.log('no error', attempt());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}
