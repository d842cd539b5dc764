// about: A descriptor has one position, which an explicit position leaves alone; it outlives the name of its file.
// order: fixed
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'case-')));
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

const { promisify } = require('node:util');

const fd = fs.openSync('file', 'w+');
const contents = () => console.log(JSON.stringify(fs.readFileSync('file', 'latin1')));
console.log(fs.writeSync(fd, 'héllo'), fs.writeSync(fd, 'J', 0), fs.writeSync(fd, '2121', null, 'hex'));
console.log(fs.writeSync(fd, Buffer.from('abcdef'), { offset: 1, length: 2, position: 10 }));
console.log(fs.writevSync(fd, [Buffer.from('<'), new Uint16Array([0x3e3e])]));
contents();
fs.ftruncateSync(fd, 7);
const appender = fs.openSync('file', 'a');
fs.writeSync(appender, 'end', 0);
contents();

const reader = fs.openSync('file');
fs.renameSync('file', 'moved');
fs.unlinkSync('moved');
const buffer = Buffer.alloc(4, '.');
console.log(fs.readSync(reader, buffer, 1, 2), buffer, fs.readSync(reader, buffer, { position: 7n }), buffer);
const parts = [Buffer.alloc(2), Buffer.alloc(3)];
console.log(fs.readvSync(reader, parts), parts, fs.fstatSync(reader).nlink, fs.readFileSync(reader, 'utf8'));

fs.read(reader, buffer, 0, 0, null, (...results) => console.log('nothing to read, so a tick:', ...results));
Promise.resolve().then(() => console.log('microtask'));
fs.read(reader, { position: 7 }, async (error, count, own) => {
  console.log(error, count, own.length);
  console.log(await promisify(fs.read)(reader, buffer, 0, 2, 0), await promisify(fs.write)(fd, 'x'));
  fs.write(reader, 'x', (...results) => {
    console.log(results[0].code, results.slice(1));
    fs.close(reader, (...none) => console.log(none));
  });
});
