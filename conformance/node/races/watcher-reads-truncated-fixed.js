// about: A file is replaced by a rename, so a watcher never finds it empty.
// order: fixed
const fs = require('node:fs'),
  os = require('node:os'),
  path = require('node:path');
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'watch-')),
  file = `${dir}/conf`;
fs.writeFileSync(file, 'old');
let seen;
const watcher = fs.watch(dir, (_, name) => {
  if (name === 'conf') {
    seen = fs.readFileSync(file, 'utf8');
    watcher.close();
  }
});
fs.promises.writeFile(`${file}.tmp`, 'new').then(() => fs.promises.rename(`${file}.tmp`, file));
process.on('exit', () => {
  fs.rmSync(dir, { recursive: true });
  console.log(seen === 'new' ? 'ok' : 'BUG: the watcher read an empty file');
});
