// about: A child has its own folder, environment, arguments and id, and shares the files of its parent.
// order: fixed
const { execFileSync, spawnSync } = require('child_process');
const fs = require('fs');
const folder = fs.realpathSync(fs.mkdtempSync(`${require('os').tmpdir()}/child-`));
fs.writeFileSync(`${folder}/main.mjs`, `import fs from 'fs'; import { isMainThread } from 'worker_threads';
fs.writeFileSync('made', 'by the child'); process.chdir('/');
console.log(process.argv.slice(2), process.execArgv, process.argv0, process.env, process.ppid === ${process.pid}, isMainThread, new Date(0).getHours());`);
const env = { A: 1, B: undefined, TZ: 'Asia/Tokyo' };
console.log(execFileSync(process.execPath, ['--no-warnings', 'main.mjs', '--x', 'y'], { cwd: folder, env, argv0: 'first', encoding: 'utf8' }));
console.log(fs.readFileSync(`${folder}/made`, 'utf8'), process.cwd() !== '/');
const show = (...given) => {
  const { status, signal, stdout, stderr, error } = spawnSync(...given.slice(0, 2), { encoding: 'utf8', ...given[2] });
  console.log(status, signal, JSON.stringify(stdout), /\w*Error: [\w ]*/.exec(stderr)?.[0], error?.code);
};
show('node', ['-p', '6 * 7']);
show('node', ['--input-type=module', '-e', 'console.log(typeof require)']);
show('node', [], { input: 'console.log(__filename)' });
show('node', ['-e', 'console.log(fs.readFileSync(0, "utf8").length)'], { input: 'x'.repeat(3e6) });
show('node', ['-e', 'throw new RangeError("no")']);
show('node', ['nowhere.js']);
show('node', ['-e', 'process.kill(process.pid, "SIGINT"); setTimeout(() => {}, 5000)']);
show('node', ['-e', 'setInterval(() => {}, 1000)'], { timeout: 500, killSignal: 'SIGKILL' });
show('no-such-program', []);
show('cat', [], { cwd: `${folder}/none` });
show(`${folder}/made`, []);
fs.writeFileSync(`${folder}/script`, '#!/usr/bin/env node\nconsole.log(process.argv[2])', { mode: 0o755 });
show(`${folder}/script`, ['word']);
const log = fs.openSync(`${folder}/log`, 'w');
spawnSync('node', ['-e', 'console.log(1); console.error(2)'], { stdio: ['ignore', log, log] });
fs.writeSync(log, '3');
console.log(JSON.stringify(fs.readFileSync(`${folder}/log`, 'utf8')));
spawnSync('echo', ['inherited'], { stdio: 'inherit' });
fs.rmSync(folder, { recursive: true });
