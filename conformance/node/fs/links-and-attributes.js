// about: Links lead to one file, whose mode, size and times each of its names shows.
// order: fixed
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'case-')));
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

const { promisify } = require('node:util');

process.umask(0o027);
fs.mkdirSync('real');
fs.writeFileSync('real/file', 'four');
fs.symlinkSync('real', 'alias');
fs.symlinkSync('../alias/file', 'real/hop');
fs.linkSync('real/file', 'twin');
fs.appendFileSync('twin', '+');
const stats = fs.statSync('alias/hop');
console.log(stats.mode.toString(8), stats.size, stats.nlink, stats.ino === fs.statSync('twin').ino, stats instanceof fs.Stats);
console.log(Object.keys(stats).join(), Object.keys(fs.statSync('twin', { bigint: true })).join());
console.log(fs.lstatSync('alias').isSymbolicLink(), fs.lstatSync('alias').size, fs.readlinkSync('real/hop'));
fs.chmodSync('twin', '600');
fs.utimesSync('alias/file', 1.5, new Date('2020-02-02T00:00:00Z'));
const { mode, atimeMs, mtime } = fs.statSync('twin');
console.log(mode.toString(8), atimeMs, mtime, fs.statSync('twin', { bigint: true }).atimeNs);

(async () => {
  const forms = [fs.realpathSync, fs.realpathSync.native, promisify(fs.realpath), promisify(fs.realpath.native), fs.promises.realpath];
  for (const realpath of forms) console.log(path.relative(folder, await realpath('alias/hop')));
  console.log(await promisify(fs.exists)('alias'), await promisify(fs.exists)('absent'));
})();
