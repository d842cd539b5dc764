'use strict';
// Mocha's options and files, as its command line would have them.

const { existsSync } = require('node:fs');
const { join, resolve } = require('node:path');
const project = require('./project.js');

/** These are about how Mocha reports, or about what we do in its place. */
const UNUSED = ['reporter', 'reporterOption', 'reporterOptions', 'parallel', 'watch', 'growl', 'bail', 'spec', '_'];

/** A file of Mocha's, whose place and extension depend on its version. @param {...string} names */
const find = (...names) =>
  names
    .flatMap((name) => ['.js', '.cjs'].map((end) => join(project.package.folder, 'lib', name + end)))
    .find(existsSync);

/** @param {string} name */
const load = (name) => require(find(name) ?? name);

/** Before version 6, only Mocha's command itself knows how to read its options. */
const ownCommand = find('cli/options') ? null : join(project.package.folder, 'bin/_mocha');

/** @param {Record<string, any>} options */
function forAdapter(options) {
  const entries = Object.entries(options).map(([name, value]) => [
    name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase()),
    value instanceof RegExp ? String(value) : value,
  ]);
  return {
    options: Object.fromEntries(entries.filter(([name]) => !UNUSED.includes(name))),
    main: find('mocha'),
    esmUtils: find('nodejs/esm-utils', 'esm-utils'),
    loadsSynchronously: (project.launcher ?? ownCommand) !== null,
  };
}

const commandLine = project.once(() => load('cli/options').loadOptions(project.arguments));

/** @param {string[]} named */
function listByCommandLine(named) {
  const options = commandLine();
  /** @param {unknown} given @returns {string[]} */
  const listOf = (given) => [given ?? []].flat().map(String);
  const spec = listOf(options._).concat(listOf(options.spec));
  const found = load('cli/collect-files')({
    spec: named.length > 0 ? named : spec.length > 0 ? spec : ['test'],
    extension: listOf(options.extension).flatMap((each) => each.split(/ *, */)),
    ignore: named.length > 0 ? [] : listOf(options.ignore ?? options.exclude),
    file: listOf(options.file),
    recursive: options.recursive,
    sort: options.sort,
  });
  const files = [...new Set(/** @type {string[]} */ (found.files ?? found).map((file) => require.resolve(file)))];
  const { isNodeFlag, unparseNodeFlags } = load('cli/node-flags');
  const ownFlags = Object.entries(options).filter(([name]) => isNodeFlag(name));
  const nodeFlags =
    options['node-option']?.map((/** @type {string} */ flag) => `--${flag}`) ??
    unparseNodeFlags(Object.fromEntries(ownFlags));
  const shared = { project: forAdapter(options), nodeFlags, environment: project.changedEnvironment() };
  return (options.parallel ? files.map((file) => [file]) : [files]).map((files) => ({
    files,
    ...shared,
    isParallel: Boolean(options.parallel) && options.jobs !== 1,
  }));
}

/** @type {() => Promise<any>} The instance that the project's own script is about to run. Its files are not loaded. */
const launched = project.once(
  () =>
    new Promise((found) => {
      load('mocha').prototype.run = function () {
        found(this);
        const idleRunner = { on: () => idleRunner };
        return idleRunner;
      };
      load('mocha').prototype.loadFilesAsync = async () => {};
      process.argv = [process.argv[0], String(project.launcher ?? ownCommand), ...project.arguments];
      require('node:module').runMain();
    }),
);

/** What Mocha's own command has acted on without telling the instance. It has added `mocha.opts` to its arguments. */
function ownOptions() {
  const words = process.argv.flatMap((word) => (word.startsWith('--') ? word.split(/=(.*)/, 2) : word));
  const valuesOf = (/** @type {string[]} */ ...flags) => words.filter((_, index) => flags.includes(words[index - 1]));
  const compilers = valuesOf('--compilers').flatMap((list) => list.split(',').map((each) => each.split(':')[1]));
  const exit = words.includes('--exit') || (project.package.version.startsWith('3.') && !words.includes('--no-exit'));
  return { require: [...compilers, ...valuesOf('-r', '--require')], ui: valuesOf('-u', '--ui').at(-1), exit };
}

/** @param {string[]} named @returns {Promise<import('./project.js').FileGroup[]>} */
async function list(named) {
  if (!project.launcher && !ownCommand) return listByCommandLine(named);
  const mocha = await launched();
  const files = named.length > 0 ? named : mocha.files.map((/** @type {string} */ file) => resolve(file));
  const options = {
    ...mocha.options,
    timeout: mocha.suite.timeout(),
    exit: true,
    ...(!project.launcher && ownOptions()),
  };
  return [{ files, project: forAdapter(options), environment: project.changedEnvironment() }];
}

/** @param {string} file @param {import('./project.js').Test} test */
async function commandFor(file, test) {
  if (project.launcher) return project.command(project.arguments, false);
  const isUsual = (await list([])).some(({ files }) => files.includes(file));
  const own = isUsual ? project.arguments : [...project.argumentsWithout(ownCommand ? [] : commandLine()._), file];
  return project.command([...own, ...(test ? [`--grep=${test.pattern}`] : [])], test);
}

module.exports = { commandFor, list };
