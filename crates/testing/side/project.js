'use strict';
// What all parts of the side process know of the project.

const { createRequire } = require('node:module');
const { join } = require('node:path');

/**
 * The files that a runner loads into one process. Each runner's `list(named)` gives an array of these: with no files
 * named for what its script runs, and otherwise for those of the named files that it accepts.
 * @typedef {object} FileGroup
 * @property {string[]} files Absolute paths.
 * @property {unknown} [project] For the adapter: which config applies. Groups that agree in it share the runner's start.
 * @property {string} [name] Of that config, to tell the tests of a file that has several apart.
 * @property {string[]} [nodeFlags]
 * @property {[string, string][]} [environment] What the config adds.
 * @property {boolean} [isParallel] The runner runs it at the same time as other groups.
 * @property {boolean} [isShuffled] The runner takes its tests in a random order.
 */

/**
 * How real Node runs one file. Each runner's `commandFor(file, test)` gives one, for that test alone if it can.
 * @typedef {{ words: string[], environment: [string, string][], isFiltered: boolean }} RealCommand
 * @typedef {{ name: string, pattern: string } | null} Test
 */

const firstEnvironment = { ...process.env };
/** @type {(() => unknown)[]} */
const teardowns = [];

const project = {
  runner: '',
  /** @type {string[]} The runner's own, from the `test` script. */
  arguments: [],
  /** @type {string | null} A script of the project that starts the runner through its API. */
  launcher: null,
  /** @type {string[]} */
  nodeFlags: [],
  /** @type {[string, string][]} What the `test` script sets. */
  environment: [],
  /** The installed runner. */
  package: { folder: '', version: '' },

  /** @param {object} given */
  adopt: (given) => void Object.assign(project, given),

  /** @param {...string} path Of packages, each a dependency of the one before. Gives the `require` of the last. */
  requireOf: (...path) =>
    path.reduce((from, name) => createRequire(from.resolve(name)), createRequire(join(project.package.folder, 'x.js'))),

  /** @returns {[string, string][]} What a config or a global set-up has set in this process. */
  changedEnvironment: () =>
    Object.entries(process.env).flatMap(([name, value = '']) =>
      firstEnvironment[name] === value ? [] : [[name, value]],
    ),

  /** @param {string[]} named @returns {FileGroup[]} For a library whose test files `node` runs, each by itself. */
  scripts: (named) =>
    (named.length > 0 ? named : [String(project.launcher)]).map((file) => ({
      files: [file],
      project: { isScript: true },
    })),

  /** @param {string[]} words For the runner's command. @param {unknown} isFiltered @param {string | null} [script] @returns {RealCommand} */
  command(words, isFiltered, script) {
    const { bin } = require(join(project.package.folder, 'package.json'));
    const main = script ?? project.launcher ?? join(project.package.folder, bin[project.runner] ?? bin);
    return {
      words: [...project.nodeFlags, main, ...words],
      environment: project.environment,
      isFiltered: Boolean(isFiltered),
    };
  },

  /** @param {unknown[]} dropped @returns {string[]} The runner's arguments without those. */
  argumentsWithout: (dropped) => project.arguments.filter((word) => !dropped.map(String).includes(word)),

  /** @param {() => unknown} teardown */
  atEnd: (teardown) => void teardowns.push(teardown),

  async tearDown() {
    for (const teardown of teardowns.splice(0).reverse()) await teardown();
  },

  /** @template T @param {() => T} make @returns {() => T} */
  once(make) {
    /** @type {[T] | undefined} */
    let made;
    return () => (made ??= [make()])[0];
  },
};

module.exports = project;
