'use strict';
// Answers `js/loaders.js`. Hooks belong to a whole process, so each list of steps has a child process of its own. A thread
// would not do, since some compilers register only on the main one.

const { fork } = require('node:child_process');
const { stripTypeScriptTypes } = require('node:module');
const { pathToFileURL } = require('node:url');

/** @typedef {{ flags: string[], steps: object[] }} Setup */

const MOST_CHILDREN = 4;
const MOST_OUTPUT_KEPT = 2000;

/** The last to be used comes last. @type {Child[]} */
let children = [];

class Child {
  /** Its flags and the steps that it has taken, each as JSON. @type {string[]} */
  history;
  /** Its answer to the last of those steps. @type {any} */
  outcome;
  #process;
  #output = '';
  /** @type {(answer: object) => void} */
  #answer = () => {};

  /** @param {string[]} flags */
  constructor(flags) {
    this.history = [JSON.stringify(flags)];
    // Some compilers write source maps only under this flag.
    const execArgv = ['--enable-source-maps', ...flags.filter((flag) => process.allowedNodeEnvironmentFlags.has(flag))];
    const env = { ...process.env, NODE_OPTIONS: '' };
    this.#process = fork(require.resolve('./hook-process.js'), {
      execArgv,
      env,
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.#process.stderr?.on('data', (text) => (this.#output = `${this.#output}${text}`.slice(-MOST_OUTPUT_KEPT)));
    this.#process.on('message', (/** @type {any} */ message) => message?.everytick && this.#answer(message.everytick));
    for (const event of ['error', 'close']) {
      this.#process.on(event, (cause) => {
        this.retire();
        const message = `The process of the project's compiler ended (${cause}) without an answer. Check that \`npm test\` works.\n${this.#output}`;
        this.#answer({ fatal: message.trim() });
      });
    }
  }

  /** @param {unknown[]} question @returns {Promise<any>} */
  ask(...question) {
    return new Promise((resolve) => {
      this.#answer = resolve;
      this.#process.send({ everytick: question });
    });
  }

  retire() {
    children = children.filter((child) => child !== this);
    if (this.#process.connected) this.#process.disconnect();
  }
}

/** Starting a compiler is slow, so a child that has taken the first of the steps takes the rest. @param {Setup} setup */
async function childFor({ flags, steps }) {
  const history = [flags, ...steps].map((each) => JSON.stringify(each));
  const fitting = children.filter((each) => each.history.every((step, index) => step === history[index]));
  const child =
    fitting.sort((first, second) => first.history.length - second.history.length).at(-1) ?? new Child(flags);
  children = [...children.filter((each) => each !== child), child];
  if (children.length > MOST_CHILDREN) children[0].retire();
  for (const step of history.slice(child.history.length)) {
    child.history.push(step);
    child.outcome = await child.ask('take', JSON.parse(step));
    if (child.outcome.value) continue;
    child.retire();
    break;
  }
  return child;
}

/** @param {Setup} setup */
exports.take = async (setup) => (await childFor(setup)).outcome;

/** @param {string} name @returns {(setup: Setup, ...given: unknown[]) => Promise<unknown>} */
const forward =
  (name) =>
  async (setup, ...given) => {
    const child = await childFor(setup);
    return child.outcome.value ? child.ask(name, ...given) : child.outcome;
  };

for (const name of ['resolveRequire', 'compile', 'resolve', 'load']) Object.assign(exports, { [name]: forward(name) });

/** @param {string} path @param {string} source */
exports.transformTypes = (path, source) => {
  if (!process.allowedNodeEnvironmentFlags.has('--experimental-transform-types') || !stripTypeScriptTypes) {
    return {
      lack: [`--experimental-transform-types with Node ${process.version}`, 'use the version that the project needs'],
    };
  }
  /** @type {object} Node 26, whose types we use, has dropped this mode. */
  const options = { mode: 'transform', sourceMap: true, sourceUrl: pathToFileURL(path).href };
  return { value: stripTypeScriptTypes(source, options) };
};
