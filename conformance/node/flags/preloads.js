// about: --require runs before --import, and both before the entry, which --import moves into a microtask.
// order: fixed
const run = require('./res/run.js');

(async () => {
  const execArgv = ['--import', './res/imported.mjs', '-r', './res/required.cjs'];
  await run('./res/entry.cjs', { execArgv });
  await run('./res/entry.mjs', { execArgv });
  await run('console.log("source")', { execArgv });
  await run('./res/entry.cjs', { execArgv: [], env: { NODE_OPTIONS: '--require "./res/"required.cjs' } });
  await run('./res/entry.cjs', { execArgv: ['--require=./res/missing.js'] });
  await run('./res/entry.cjs', { execArgv: ['--import=./res/missing.js'] });
  await run('new (require("worker_threads").Worker)("./res/entry.mjs")', { execArgv: ['-r', './res/required.cjs'] });
  for (const options of [{ execArgv: ['--expose-gc'] }, { execArgv: ['-r'] }, { env: { NODE_OPTIONS: '-C' } }]) {
    await run('', options).catch((error) => console.log(error.code));
  }
})();
