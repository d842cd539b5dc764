'use strict';
// Jest's configs, files, resolver and transforms.

const { existsSync, mkdirSync, readFileSync } = require('node:fs');
const project = require('./project.js');

/** These runners check the source, and have no tests. */
const LINTERS = /jest-runner-(?:eslint|prettier|stylelint|tsc|tsd)\b/;

const load = project.once(() => project.requireOf('@jest/core'));

const configured = project.once(async () => {
  process.env.NODE_ENV ??= 'test';
  const cli = project.requireOf('jest-cli');
  const { buildArgv } = cli('jest-cli').buildArgv ? cli('jest-cli') : cli('./run.js');
  const argv = await buildArgv(project.arguments);
  const never = {
    watch: false,
    watchAll: false,
    onlyChanged: false,
    coverage: false,
    collectCoverage: false,
    watchman: false,
    seed: 0,
  };
  const { globalConfig, configs } = await load()('jest-config').readConfigs(
    { ...argv, ...never },
    argv.projects ?? [process.cwd()],
  );
  const isSelected = (/** @type {any} */ { displayName, runner }) =>
    argv.selectProjects?.includes(displayName?.name) !== false &&
    !argv.ignoreProjects?.includes(displayName?.name) &&
    !LINTERS.test(runner);
  const contexts = [];
  for (const config of configs.filter(isSelected)) {
    mkdirSync(config.cacheDirectory, { recursive: true });
    const context = await load()('jest-runtime').default.createContext(config, { maxWorkers: 1, watchman: false });
    const transformer = project.once(() => load()('@jest/transform').createScriptTransformer(config));
    contexts.push({ context, config, transformer });
  }
  return { globalConfig, contexts, patterns: argv._ };
});

const setUpGlobally = project.once(async () => {
  const { globalConfig, contexts } = await configured();
  /** @param {'globalSetup' | 'globalTeardown'} key */
  async function run(key) {
    for (const path of new Set([globalConfig[key], ...contexts.map(({ config }) => config[key])].filter(Boolean))) {
      const { config, transformer } = contexts.find((each) => each.config[key] === path) ?? contexts[0];
      await (
        await transformer()
      ).requireAndTranspileModule(path, (/** @type {Function} */ hook) => hook(globalConfig, config));
    }
  }
  await run('globalSetup');
  project.atEnd(() => run('globalTeardown'));
});

/** The file of the environment that a test file's docblock, or else the config, names. @param {string} path @param {any} config */
function environmentOf(path, config) {
  const { parse, extract } = project.requireOf('@jest/core', 'jest-runner')('jest-docblock');
  const testEnvironment = parse(extract(readFileSync(path, 'utf8')))['jest-environment'];
  if (!testEnvironment) return config.testEnvironment;
  try {
    const requireResolveFunction = project.requireOf('@jest/core', 'jest-runner').resolve;
    return load()('jest-resolve').resolveTestEnvironment({ ...config, testEnvironment, requireResolveFunction });
  } catch {
    // Jest itself reports a name that it cannot find.
    return config.testEnvironment;
  }
}

/** @param {string[]} named @returns {Promise<import('./project.js').FileGroup[]>} */
async function list(named) {
  const { globalConfig, contexts } = await configured();
  const groups = [];
  for (const [index, { context, config }] of contexts.entries()) {
    const source = new (project.requireOf()('@jest/core').SearchSource)(context);
    const found = named.length > 0 ? source.findTestsByPaths(named) : await source.getTestPaths(globalConfig, config);
    for (const { path } of found.tests) {
      groups.push({
        files: [path],
        project: { index, environment: environmentOf(path, config) },
        name: config.displayName?.name,
        isParallel: globalConfig.maxWorkers > 1 && !globalConfig.runInBand,
        isShuffled: Boolean(globalConfig.randomize),
      });
    }
  }
  if (groups.length > 0) await setUpGlobally();
  return groups.map((group) => ({ ...group, environment: project.changedEnvironment() }));
}

/** @param {number} index */
async function configOf(index) {
  const { globalConfig, contexts } = await configured();
  return { globalConfig, config: contexts[index].config, moduleMap: contexts[index].context.moduleMap.toJSON() };
}

/** @param {number} index @param {string} name @param {any} options @param {boolean} isAsync */
async function resolve(index, name, options, isAsync) {
  const { resolver } = (await configured()).contexts[index].config;
  const { default: Resolver, preloadResolver } = load()('jest-resolve');
  if (resolver) await preloadResolver?.(resolver);
  return Resolver[isAsync ? 'findNodeModuleAsync' : 'findNodeModule'](name, options);
}

/** @param {number} index @param {string} path @param {string} text @param {object} options @param {boolean} isAsync */
async function transform(index, path, text, options, isAsync) {
  const transformer = await (await configured()).contexts[index].transformer();
  const { code, sourceMapPath } = await transformer[isAsync ? 'transformSourceAsync' : 'transformSource'](
    path,
    text,
    options,
  );
  if (!sourceMapPath || !existsSync(sourceMapPath) || code.includes('//# sourceMappingURL=data:')) return code;
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${readFileSync(sourceMapPath, 'base64')}`;
}

/** @param {number} index @param {string} path */
const canTransformSync = async (index, path) =>
  (await (await configured()).contexts[index].transformer()).canTransformSync(path);

/** @param {string} file @param {import('./project.js').Test} test */
async function commandFor(file, test) {
  const { patterns } = await configured();
  const own = project.argumentsWithout([...patterns, '--coverage', '--watch', '--watchAll']);
  const filter = test ? [`--testNamePattern=${test.pattern}`] : [];
  return project.command([file, '--runTestsByPath', ...filter, '--coverage=false', ...own], test);
}

module.exports = { commandFor, canTransformSync, configOf, list, resolve, transform };
