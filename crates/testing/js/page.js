'use strict';
// A page under `everytick test`. It gets the project's Mocha if it uses its globals, and its tests run once it has loaded.

const { page } = require('#browser/tree/page.js');
const { cancelTimer, delayTask, queueTask } = require('#browser/tasks.native');
const { evaluateScript } = require('#web/runtime.native');
const plan = require('./plan.js');
const { readText } = require('./plan.native');

const GLOBALS = 'describe context xdescribe xcontext it specify xit xspecify before after beforeEach afterEach'.split(
  ' ',
);

const window = /** @type {any} */ (globalThis);
/** @type {(() => void) | undefined} */
let runTests;

function launch() {
  plan.adopt({
    isPage: true,
    exit: { code: undefined },
    defer: (callback) => void queueTask('timer', callback),
    setTimer(callback, delay) {
      const id = delayTask('timer', callback, delay);
      return () => cancelTimer(id);
    },
  });
  for (const name of GLOBALS)
    watch(
      name,
      () => (loadMocha(), window[name]),
      () => {},
    );
  watch('mocha', () => undefined, adoptMocha);
  page.afterLoad = () => (runTests ? runTests() : plan.noteLoaded());
}

/**
 * Defines a global that turns into a plain one when it is set.
 * @param {string} name
 * @param {() => unknown} get
 * @param {(value: any) => void} onSet
 */
function watch(name, get, onSet) {
  /** @param {unknown} value */
  const set = (value) => {
    Object.defineProperty(window, name, { value, writable: true, enumerable: true, configurable: true });
    onSet(value);
  };
  Object.defineProperty(window, name, { get, set, configurable: true });
}

function loadMocha() {
  const { package: installed, whyNotInstalled } = plan.settings;
  if (whyNotInstalled) plan.abort(`the page uses \`describe\` or \`it\`, so ${whyNotInstalled}`);
  const path = `${installed.folder}/mocha.js`;
  evaluateScript(path, readText(path) ?? plan.abort(`cannot read ${path}. Install Mocha again.`));
  window.mocha.setup('bdd');
}

/** @param {any} mocha The instance that Mocha's script makes, whether we or the page have loaded that. */
function adoptMocha(mocha) {
  if (!window.Mocha) return;
  for (const name of GLOBALS) if (Object.getOwnPropertyDescriptor(window, name)?.get) delete window[name];
  const { run } = mocha;
  const runAll = require('./mocha-run.js').prepare(window.Mocha, []);
  const start = () => runAll(Object.assign(mocha, { run }), plan.settings.forcesExit);
  if (plan.settings.timeout !== null) mocha.timeout(plan.settings.timeout);
  const idleRunner = { on: () => idleRunner };
  mocha.run = () => idleRunner;
  runTests = () => {
    if (mocha.suite.total() > 0) return start();
    // The page may yet declare its tests, and start them itself.
    mocha.run = () => (start(), idleRunner);
    plan.noteLoaded();
  };
}

module.exports = { launch };
