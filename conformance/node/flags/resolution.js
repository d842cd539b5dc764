// about: Flags add conditions, keep symbolic links, and turn ways of loading off.
// order: fixed
const run = require('./res/run.js');

(async () => {
  for (const flags of ['-C development', '--conditions=other', '--no-require-module', '--no-require-module --no-addons']) {
    await run('./res/dual/use.js', { execArgv: flags.split(' ') });
  }
  for (const flag of ['--no-warnings', '--preserve-symlinks', '--preserve-symlinks-main']) {
    await run('require("./res/link.js")', { execArgv: [flag] });
    await run('import("./res/link.js")', { execArgv: [flag] });
    await run('./res/link.js', { execArgv: [flag] });
  }
  for (const flag of ['--no-experimental-require-module', '--no-experimental-detect-module', '--no-strip-types']) {
    for (const file of ['entry.mjs', 'dual/ambiguous.js', 'dual/typed.ts']) {
      const show = '.then(() => "loaded", (error) => error.code ?? error.name).then(console.log)';
      await run(`(async () => require("./res/${file}"))()${show}`, { execArgv: [flag] });
      await run(`import("./res/${file}")${show}`, { execArgv: [flag] });
    }
  }
  await run('./res/meta.mjs', { execArgv: [] });
  await run('./res/meta.mjs', { execArgv: ['--experimental-import-meta-resolve'] });
})();
