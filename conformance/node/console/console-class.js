// about: A Console writes to the streams that it is given, with its own counts, timers and options.
// order: fixed
const { Console } = require('node:console');

const sink = (name) => ({
  write: (text) => console.log(name, JSON.stringify(text.replace(/[\d.]+m?s/, 'TIME').split('\n    at ')[0])),
});
const logger = new Console({ stdout: sink('out'), stderr: sink('err'), ignoreErrors: false, groupIndentation: 4 });
const { log, warn } = logger;
log('%d', '1');
warn({ a: 1 });
logger.assert(true, 'silent');
logger.assert(false, 'got %s', 'this');
logger.assert(false, { a: 1 });
logger.trace('from %s', 'here');
logger.time('load');
logger.timeLog('load', 'halfway');
logger.timeEnd('load');
logger.group('group');
logger.count();

new Console({ stdout: sink('colour'), ignoreErrors: false, colorMode: true }).error('text', 1, ['a']);
console.log(logger instanceof Console, console instanceof Console, {} instanceof Console);
try {
  new Console();
} catch (error) {
  console.log(error.code, error.message);
}
