// about: Listings are sorted, a recursive one goes level by level, and recursive mkdir names the first directory that it made.
// order: fixed
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'case-')));
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

console.log(fs.mkdirSync('top/b/deep', { recursive: true }), fs.mkdirSync('top/b', { recursive: true }));
console.log(fs.mkdirSync('top/a/', { recursive: true, mode: 0o700 }), fs.statSync('top/a').mode.toString(8));
for (const name of ['top/Z', 'top/c', 'top/a/one', 'top/b/deep/two']) fs.writeFileSync(name, name);
fs.symlinkSync('c', 'top/link');
console.log(fs.readdirSync('top'), fs.readdirSync('top/a', 'buffer'), fs.readdirSync('top', { recursive: true }));
for (const entry of fs.readdirSync('top', { recursive: true, withFileTypes: true })) {
  console.log(entry.parentPath, entry.name, entry.isFile(), entry.isDirectory(), entry.isSymbolicLink(), entry instanceof fs.Dirent);
}
console.log(fs.existsSync('top/c'), fs.existsSync('top/c/d'), fs.statSync('absent', { throwIfNoEntry: false }));

(async () => {
  const directory = await fs.promises.opendir('top', { bufferSize: 2 });
  const names = [];
  for await (const entry of directory) names.push(entry.name);
  console.log(names.sort(), await directory.close().catch((error) => error.code));
  const scratch = await fs.promises.mkdtempDisposable('scratch-');
  console.log(/^scratch-\w{6}$/.test(scratch.path), await scratch.remove());
  await fs.promises.rm('absent', { force: true });
  await fs.promises.rm('top/b', { recursive: true });
  fs.rm('top', { recursive: true }, (error) => console.log(error, fs.readdirSync('.')));
})();
