'use strict';
// The side process, in the project's own Node. `src/side.rs` describes its questions and answers.

const { stripVTControlCharacters } = require('node:util');
const { Worker } = require('node:worker_threads');

const MARK = '\u0001everytick ';
const { stdout } = process;
const write = stdout.write.bind(stdout);

require('./project.js').adopt(JSON.parse(process.argv.splice(2)[0]));

/** @param {any} error */
function describe(error) {
  const { name, message = String(error), code, stack = message } = Object(error);
  const lines = stripVTControlCharacters(stack.includes(message) ? stack : message).split('\n');
  const isOwn = (/** @type {string} */ line) =>
    !/node_modules|node:|<anonymous>/.test(line) && !line.includes(__dirname);
  const summary = lines.filter((line) => line.trim() && (!/^\s+at /.test(line) || isOwn(line))).join('\n');
  return { name, message: stripVTControlCharacters(String(message)), code, summary };
}

/** @param {string} question */
async function answer(question) {
  const [target, ...given] = JSON.parse(question);
  const [file, name] = target.split('.');
  try {
    return JSON.stringify({ value: (await require(`./${file}.js`)[name](...given)) ?? null });
  } catch (error) {
    return JSON.stringify({ error: describe(error) });
  }
}

const input = new Worker(require.resolve('./input.js'), { execArgv: [], env: {} });
input.on('message', async (question) => {
  // An answer that nothing is left to wake ends the process, which is better than a wait for ever.
  input.unref();
  write(`\n${MARK}${await answer(question)}\n`);
  input.ref();
});
