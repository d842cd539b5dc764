// about: writeFile empties the file before it writes, so a read beside it may see the old text, nothing or the new.
// order: free
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'case-')));
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

fs.writeFileSync('file', 'old');
fs.writeFile('file', 'new', () => {});
fs.readFile('file', 'utf8', (_, text) => console.log(JSON.stringify(text)));
