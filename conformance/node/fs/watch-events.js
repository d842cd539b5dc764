// about: The events of inotify for each kind of change, to a directory and to a file. Equal events in a row are merged.
// order: fixed
const fs = require('fs');
const folder = fs.mkdtempSync(`${require('os').tmpdir()}/watch-`);
process.chdir(folder);
const changes = {
  create: () => fs.writeFileSync('new', 'a'),
  rewrite: () => fs.writeFileSync('file', 'a'),
  'append thrice': () => [1, 2, 3].forEach(() => fs.appendFileSync('file', 'a')),
  chmod: () => fs.chmodSync('file', 0o600),
  link: () => fs.linkSync('file', 'new'),
  rename: () => fs.renameSync('file', 'new'),
  replace: () => (fs.writeFileSync('new', ''), fs.renameSync('new', 'file')),
  unlink: () => fs.unlinkSync('file'),
  folders: () => (fs.mkdirSync('new'), fs.utimesSync('new', 1, 1), fs.writeFileSync('new/deep', 'a')),
};
(async () => {
  for (const [name, change] of Object.entries(changes)) {
    for (const [path, options] of [['.'], ['file'], ['.', { recursive: true }]]) {
      fs.rmSync('new', { force: true, recursive: true });
      fs.writeFileSync('file', '');
      const events = [];
      const watcher = fs.watch(path, options, (type, file) => events.push(`${type} ${file}`));
      change();
      for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
      watcher.close();
      console.log(name, path, Boolean(options), events.join());
    }
  }
  fs.rmSync(folder, { recursive: true });
})();
