'use strict';
// The programs that a simulated machine has besides Node. Each runs in a process of its own, and blocks where it waits.

const { peekNow, unsupported, write } = require('#web/runtime.native');
const { block, invocation } = require('../child_process.native');
const { args: ownArguments, cwd, environment, exit } = require('../process.native');

/** @typedef {(args: string[]) => number | void} Utility Gives the exit code, if that is not 0. */

const fs = () => /** @type {any} */ (require('../fs/index.js'));

const SECONDS_IN = { '': 1, s: 1, m: 60, h: 3600, d: 86400 };
const NOT_FOUND = 127;

/** @param {string} utility @param {string} word */
const refuse = (utility, word) => unsupported(`\`${utility} ${word}\``, 'give the test a Node script in its place');

/** @param {string} file */
function copyToOutput(file) {
  const [fd, chunk] = [file === '-' ? 0 : fs().openSync(file), new Uint8Array(128 * 1024)];
  for (let count; (count = fs().readSync(fd, chunk)) > 0;) write(1, chunk.subarray(0, count));
}

/** @type {Record<string, Utility>} */
const UTILITIES = {
  true: () => 0,
  false: () => 1,
  pwd: () => write(1, `${cwd()}\n`),

  echo(args) {
    const text = require('./echo.js').echo(args, false);
    if (text) write(1, text);
  },

  cat(args) {
    let code = 0;
    for (const file of args.length > 0 ? args : ['-']) {
      if (/^-./.test(file)) refuse('cat', file);
      try {
        copyToOutput(file);
      } catch (error) {
        const problem = /^\w+: ([^,]*)/
          .exec(error.message)?.[1]
          .replace('illegal operation on a directory', 'is a directory');
        write(2, `cat: ${file}: ${problem?.replace(/^./, (first) => first.toUpperCase())}\n`);
        code = 1;
      }
    }
    return code;
  },

  sleep(args) {
    let deadline = peekNow();
    for (const word of args) {
      const [, amount, unit] = /^(\d*\.?\d+|\d+\.|inf(?:inity)?)([smhd]?)$/.exec(word) ?? refuse('sleep', word);
      deadline += amount.startsWith('inf') ? Infinity : Number(amount) * SECONDS_IN[/** @type {'s'} */ (unit)] * 1000;
    }
    while (!block(deadline === Infinity ? undefined : Math.max(deadline - peekNow(), 0)));
  },

  env(args) {
    const variables = new Map(args[0] === '-i' ? (args.shift(), []) : environment());
    for (let match; (match = /^([^-=][^=]*)=([^]*)$/.exec(args[0] ?? '')); args.shift())
      variables.set(match[1], match[2]);
    if (args[0]?.startsWith('-')) refuse('env', args[0]);
    if (args.length === 0) return write(1, Array.from(variables, ([name, value]) => `${name}=${value}\n`).join(''));
    const job = require('./shell-jobs.js').startJob(args, variables, [0, 1, 2]);
    if (typeof job !== 'string') return job.wait();
    write(2, `env: '${args[0]}': No such file or directory\n`);
    return NOT_FOUND;
  },

  sh: (args) => require('./shell.js').runShell(args, true),
  dash: (args) => UTILITIES.sh(args),
  bash: (args) => require('./shell.js').runShell(args, false),
};

function main() {
  exit(UTILITIES[String(invocation()?.[1])](ownArguments()) ?? 0);
}

module.exports = { main };
