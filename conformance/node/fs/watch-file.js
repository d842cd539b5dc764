// about: `watchFile` reports a file that is absent, then made, then changed, then removed.
// order: fixed
const fs = require('fs');
const folder = fs.mkdtempSync(`${require('os').tmpdir()}/poll-`);
const path = `${folder}/file`;
const replace = (text) => (fs.writeFileSync(`${path}.new`, text), fs.renameSync(`${path}.new`, path));
const steps = [() => replace('a'), () => replace('abc'), () => fs.rmSync(path), () => (fs.unwatchFile(path), fs.rmdirSync(folder))];
fs.watchFile(path, { interval: 5 }, (now, before) => {
  console.log(now.size, before.size, now.isFile());
  steps.shift()();
}).on('stop', () => console.log('stop'));
