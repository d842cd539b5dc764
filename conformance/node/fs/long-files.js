// about: A file too long for one trip is read and written whole all the same.
// order: fixed
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'case-')));
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

const text = 'aé€'.repeat(200_000);

(async () => {
  await fs.promises.writeFile('long', text);
  await fs.promises.appendFile('long', '!', { flush: true });
  console.log(fs.statSync('long').size, (await fs.promises.readFile('long', 'utf8')) === `${text}!`);
  fs.readFile('long', (error, bytes) => {
    console.log(error, bytes.length, bytes.subarray(-4));
    fs.truncate('long', 3, () => {
      fs.readFile(fs.openSync('long'), 'hex', console.log);
    });
  });
})();
