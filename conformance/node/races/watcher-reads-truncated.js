// about: A watcher reloads a file at its first change event, which is the truncation and not the write.
// order: free
// needs: the event is handled between the open and the write.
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
fs.promises.writeFile(file, 'new');
process.on('exit', () => {
  fs.rmSync(dir, { recursive: true });
  console.log(seen === 'new' ? 'ok' : 'BUG: the watcher read an empty file');
});
