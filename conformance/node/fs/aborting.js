// about: An aborted signal fails a request at once; a later abort fails stat at once, but a write only after it has happened.
// order: fixed
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'case-')));
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

const aborted = AbortSignal.abort('why');
fs.writeFile('never', 'x', { signal: aborted }, (error) => console.log('writeFile:', error.name, error.cause));
fs.stat('.', { signal: aborted }, (error) => console.log('stat:', error.name));
fs.promises.writeFile('never', 'x', { signal: aborted }).catch((error) => console.log('promise:', error.name));
Promise.resolve().then(() => console.log('microtask'));

const controller = new AbortController();
fs.stat('.', { signal: controller.signal }, (error) => console.log('stat under way:', error.name));
fs.writeFile('written', 'x', { signal: controller.signal }, (error) => console.log(error.name, fs.readdirSync('.')));
controller.abort();
console.log('end of script');
