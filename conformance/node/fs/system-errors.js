// about: A failed system call gives the same code, call and paths in each of the three styles.
// order: fixed
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'case-')));
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

fs.mkdirSync('dir/inner', { recursive: true });
fs.writeFileSync('file', 'text');
fs.symlinkSync('loop', 'loop');

const calls = [
  ['readFile', 'absent'], ['readFile', 'dir'], ['readFile', 'file/below'], ['readFile', 'loop'], ['readFile', ''],
  ['writeFile', 'dir', 'x'], ['writeFile', 'absent/file', 'x'], ['writeFile', 'file', 'x', { flag: 'wx' }],
  ['appendFile', 'dir', 'x'], ['open', 'absent'], ['truncate', 'absent'], ['access', 'absent'], ['access', 'file', 1],
  ['stat', 'absent'], ['lstat', 'file/below'], ['stat', 'x'.repeat(256)], ['statfs', 'absent'], ['chmod', 'absent', 0o600],
  ['utimes', 'absent', 1, 1], ['lutimes', 'absent', 1, 1], ['mkdir', 'dir'], ['mkdir', 'absent/dir'],
  ['mkdir', 'file', { recursive: true }], ['mkdir', 'file/a/b', { recursive: true }], ['rmdir', 'dir'], ['rmdir', 'file'],
  ['unlink', 'dir'], ['rm', 'absent'], ['rm', 'dir'], ['rename', 'absent', 'new'], ['rename', 'file', 'dir'],
  ['rename', 'dir', 'dir/inner/self'], ['link', 'file', 'dir'], ['symlink', 'file', 'dir'], ['readlink', 'file'],
  ['readdir', 'file'], ['copyFile', 'absent', 'new'], ['copyFile', 'file', 'loop', fs.constants.COPYFILE_EXCL],
  ['realpath', 'absent/below'],
];
const show = (error) => `${error.message} ${JSON.stringify(error)}`.replaceAll(folder, '.').replace(/x{256}/g, 'LONG');

(async () => {
  for (const [name, ...args] of calls) {
    const errors = new Set();
    try { fs[`${name}Sync`](...args); } catch (error) { errors.add(show(error)); }
    errors.add(show(await new Promise((resolve) => fs[name](...args, resolve))));
    errors.add(await fs.promises[name](...args).catch(show));
    console.log([...errors].join('\n  or '));
  }
})();
