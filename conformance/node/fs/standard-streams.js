// about: Descriptor 1 is standard output, and /dev/null swallows writes.
// order: fixed
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'case-')));
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

console.log('console');
fs.writeSync(1, 'writeSync\n');
fs.writeFileSync(1, 'writeFileSync\n');
fs.writeFileSync(os.devNull, 'lost');
console.log(fs.readFileSync(os.devNull).length);
fs.write(1, 'write\n', (error, count) => console.log(error, count));
