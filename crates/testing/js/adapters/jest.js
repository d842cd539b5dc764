'use strict';
// The project's Jest. Its own `jest-runner` runs one file, and asks the side process to resolve and to transform.

const { preload } = require('#node/modules/main.js');
const { follow } = require('../jest-circus.js');
const { preloadPaths, requireOf } = require('../packages.js');
const plan = require('../plan.js');
const { ask } = require('../side.js');

async function start() {
  await preload();
  const { project, timeout, package: installed } = plan.settings;
  const process = /** @type {any} */ (require('#node/process.js'));
  process.env.JEST_WORKER_ID = '1';
  process.argv = ['node', `${installed.folder}/bin/jest.js`, ...plan.settings.command.arguments];
  const given = ask('jest.configOf', project.index);
  const config = { ...given.config, setupFiles: [...given.config.setupFiles, ...preloadPaths()], detectLeaks: false };
  // A seed that differs from one invocation to the next would make a schedule useless.
  const fixed = { collectCoverage: false, detectOpenHandles: false, randomize: false, seed: 0, verbose: true };
  const globalConfig = { ...given.globalConfig, ...fixed, testTimeout: timeout ?? given.globalConfig.testTimeout };
  if (config.testRunner.includes('jest-jasmine2'))
    plan.abort('Jest is set to use jasmine2. Remove `testRunner` from its config.');

  const load = requireOf('@jest/core', 'jest-runner');
  askToResolve(load('jest-resolve'), project.index);
  const transformer = await askToTransform(load('@jest/transform'), project.index, config);
  const moduleMap = load('jest-haste-map').default.getStatic(config).getModuleMapFromJSON(given.moduleMap);
  const resolver = load('jest-runtime').default.createResolver(config, moduleMap);
  const runner = new (load('jest-runner').default)(globalConfig, {});
  // All files with this environment share its loading.
  if (project.environment.includes('/node_modules/')) await transformer.requireAndTranspileModule(project.environment);

  const [path] = await plan.noteStarted();
  runner.on('test-file-failure', (/** @type {unknown[]} */ [, error]) => plan.failFile(error));
  await runner.runTests([{ path, context: { config, resolver } }], { isInterrupted: () => false }, { serial: true });
  plan.finish({ isWhole: true, exits: true });
}

/** @param {any} exports Of `jest-resolve`. @param {number} index */
function askToResolve({ default: Resolver }, index) {
  const { existsSync, statSync } = /** @type {any} */ (require('#node/fs.js'));
  /** @param {boolean} isAsync @returns {(name: string, options: any) => string | null} */
  const find = (isAsync) => (name, options) => {
    const found = ask('jest.resolve', index, name, options, isAsync);
    if (found || !/^\.{0,2}\//.test(name)) return found;
    // A file that the test has written exists only in its run.
    const path = require('#node/path.js').resolve(options.basedir, name);
    const candidates = ['', ...(options.extensions ?? [])].map((extension) => path + extension);
    return candidates.find((each) => existsSync(each) && statSync(each).isFile()) ?? null;
  };
  Resolver.findNodeModule = find(false);
  Resolver.findNodeModuleAsync = async (/** @type {string} */ name, /** @type {any} */ options) =>
    find(true)(name, options);
}

/** @param {any} exports Of `@jest/transform`. @param {number} index @param {any} config */
async function askToTransform({ createScriptTransformer }, index, config) {
  const prototype = Object.getPrototypeOf(await createScriptTransformer({ ...config, transform: [] }));
  const { requireAndTranspileModule } = prototype;
  /** @param {boolean} isAsync @returns {(path: string, text: string, options: object) => object} */
  const transform = (isAsync) => (path, originalCode, options) => {
    const code = ask('jest.transform', index, path, originalCode, options, isAsync);
    return { code, originalCode, sourceMapPath: null };
  };
  Object.assign(prototype, {
    async loadTransformers() {},
    transformSource: transform(false),
    transformSourceAsync: transform(true),
    canTransformSync(/** @type {string} */ path) {
      return !(/** @type {any} */ (this).shouldTransform(path)) || ask('jest.canTransformSync', index, path);
    },
    async requireAndTranspileModule(/** @type {string} */ path, /** @type {unknown[]} */ ...rest) {
      const exports = await requireAndTranspileModule.call(this, path, ...rest);
      return path === config.testRunner ? follow(exports) : exports;
    },
  });
  return createScriptTransformer(config);
}

module.exports = { start };
