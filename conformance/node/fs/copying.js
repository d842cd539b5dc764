// about: cp copies a tree through a filter, keeps what is there unless forced, and refuses what cannot work.
// order: fixed
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'case-')));
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

fs.mkdirSync('from/deep', { recursive: true });
for (const name of ['from/a', 'from/skipped', 'from/deep/b']) fs.writeFileSync(name, name, { mode: 0o700 });
fs.symlinkSync('a', 'from/link');
fs.copyFileSync('from/a', 'from/a');
fs.copyFileSync('from/a', 'single');
console.log(fs.readFileSync('single', 'utf8'), fs.statSync('single').mode.toString(8));

fs.cpSync('from', 'new/to', { recursive: true, filter: (name) => !name.endsWith('skipped') });
console.log(fs.readdirSync('new/to', { recursive: true }), path.relative(folder, fs.readlinkSync('new/to/link')));

(async () => {
  await fs.promises.cp('from', 'async', { recursive: true, verbatimSymlinks: true, filter: async (name) => name !== 'from/deep' });
  console.log(fs.readdirSync('async'), fs.readlinkSync('async/link'));
  await fs.promises.cp('from/deep/b', 'single', { force: false });
  console.log(fs.readFileSync('single', 'utf8'));
  const refused = [
    ['from', 'flat'], ['from', 'from/deep/self', { recursive: true }], ['from', 'single', { recursive: true }], ['single', 'from'],
    ['single', 'single'], ['from/a', 'single', { force: false, errorOnExist: true }],
  ];
  for (const args of refused) await fs.promises.cp(...args).catch((error) => console.log(error.code, error.message));
})();
