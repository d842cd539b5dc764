// about: What each mode of --unhandled-rejections does, with a listener and without, and the flags for deprecations.
// order: fixed
const run = require('./res/run.js');

const listen = `process.on('uncaughtException', (error, origin) => console.log(origin, error.name));
  process.on('warning', (warning) => console.log(warning.name, warning.message));`;

(async () => {
  for (const mode of ['throw', 'strict', 'warn', 'warn-with-error-code', 'none']) {
    const execArgv = [`--unhandled-rejections=${mode}`];
    await run(`${listen} Promise.reject(1)`, { execArgv });
    await run(`${listen} process.on('unhandledRejection', (reason) => console.log(reason)); Promise.reject(1)`, { execArgv });
  }
  for (const flag of ['--throw-deprecation', '--no-deprecation', '--no-warnings']) {
    await run(`${listen} process.emitWarning('old', 'DeprecationWarning')`, { execArgv: [flag] });
  }
  await run('console.log(typeof navigator, require("dns").getDefaultResultOrder(), require("http").maxHeaderSize)', {
    execArgv: ['--no-experimental-global-navigator', '--dns-result-order', 'ipv4first', '--max-http-header-size=100'],
  });
})();
