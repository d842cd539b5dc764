// about: `run` and `node --test` give the results of each file, in every format, and a file that crashes is a test.
// order: free
const { spawnSync } = require('node:child_process');
const { run } = require('node:test');

const files = ['res/mixed-results.js', 'res/crashes.js'];
const timeless = (text) => text.replace(/ \([\d.]+ms\)| (?:time|timestamp|hostname|file)="[^"]*"/g, '');
const SHOWN = { spec: /^ *[✔✖▶﹣⚠] .*|^ℹ \w+ \d$/gm, tap: /^ *(?:(?:not )?ok|1\.\.|# Subtest|failureType|# [a-z]+ \d$).*/gm, dot: /^[.X]+$/gm, junit: /^\t*<\/?test.*/gm };
for (const [name, shown] of Object.entries(SHOWN)) {
  const { stdout, status } = spawnSync(process.execPath, ['--test', `--test-reporter=${name}`, ...files], { encoding: 'utf8' });
  console.log(name, status, `\n${timeless(stdout).match(shown).join('\n')}`);
}
run({ files, testSkipPatterns: ['fails'] })
  .on('test:pass', ({ name, nesting, testNumber, skip }) => console.log('pass', name, nesting, testNumber, skip))
  .on('test:fail', ({ name, details }) => console.log('fail', name, details.error.failureType, details.error.message))
  .resume();
