'use strict';
// The files of tap's command, with the flags and the environment that it gives to the process of each.

const { execFileSync } = require('node:child_process');
const { existsSync } = require('node:fs');
const { dirname, join, resolve } = require('node:path');
const { pathToFileURL } = require('node:url');
const project = require('./project.js');

/**
 * @typedef {object} Command
 * @property {string[]} files
 * @property {(file: string) => string[]} nodeFlags
 * @property {string[]} arguments For each file.
 * @property {number} [timeout]
 */

/** @param {string} name */
const inPackage = (name) => join(project.package.folder, name);
const usesLibtap = () => existsSync(inPackage('bin/run.js'));

/** Up to version 16, the command is run with a root test that starts no process. @returns {Promise<Command>} */
const commandOfLibtap = () =>
  new Promise((found) => {
    const tap = require(inPackage('lib/tap.js'));
    /** @type {Map<string, string[]>} */
    const flags = new Map();
    let given = /** @type {string[]} */ ([]);
    /** @param {string} program @param {string[]} words @param {any} options */
    tap.spawn = (program, words, { file, env }) => {
      if (program !== process.execPath) return;
      flags.set(resolve(file), words.slice(0, words.indexOf(file)));
      given = words.slice(words.indexOf(file) + 1);
      Object.assign(process.env, env);
    };
    tap.end = () => {
      const nodeFlags = (/** @type {string} */ file) => flags.get(file) ?? [...flags.values()][0] ?? [];
      found({ files: [...flags.keys()], nodeFlags, arguments: given, timeout: Number(process.env.TAP_TIMEOUT) * 1000 });
    };
    // Its `after` script waits for this.
    project.atEnd(() => process.emit('exit', 0));
    const ours = ['--no-coverage', '--no-check-coverage', '--no-bail', '--no-color', '--reporter=tap'];
    process.argv = [process.argv[0], inPackage('bin/run.js'), ...project.arguments, ...ours];
    require('node:module').runMain();
  });

/** @returns {Promise<Command>} */
async function commandOfPlugIns() {
  const folder = dirname(project.requireOf().resolve('@tapjs/run/package.json'));
  const load = (/** @type {string} */ name) => import(pathToFileURL(join(folder, 'dist/esm', name)).href);
  process.argv = [process.argv[0], join(folder, 'dist/esm/index.js'), ...project.arguments];
  const { config, args } = await load('main-config.js');
  const root = config.projectRoot ?? config.globCwd;
  const { signature } = await load('../../../test/dist/esm/index.js');
  // tap's own command builds itself anew too.
  if (signature !== config.pluginSignature) await (await load('build.js')).build([], config);
  const files = (await (await load('list.js')).list(args, config)).filter(
    (/** @type {string} */ file) => !file.endsWith('.tap'),
  );
  /** @type {string[]} */
  const flags = (await load('test-argv.js'))
    .testArgv(config)
    .filter((/** @type {string} */ flag) => !/\/processinfo\/|^--test-/.test(flag));
  /** @param {string} name Of a script that runs once, in a process of its own. */
  const runScript = (name) =>
    config.get(name) &&
    execFileSync(process.execPath, [...flags, resolve(config.get(name))], { stdio: ['ignore', 1, 2] });
  runScript('before');
  project.atEnd(() => runScript('after'));
  for (const [name, ...value] of (config.get('test-env') ?? []).map((/** @type {string} */ pair) => pair.split('='))) {
    if (value.length > 0) process.env[name] = value.join('=');
  }
  // Its compiler takes seconds to start.
  const mayNeedCompiler = (/** @type {string} */ file) =>
    !/\.[cm]?js$/.test(file) || existsSync(join(root, 'tsconfig.json'));
  return {
    files: files.map((/** @type {string} */ file) => resolve(root, file)),
    nodeFlags: (file) => flags.filter((flag) => mayNeedCompiler(file) || !/@tapjs\/typescript|ts-node/.test(flag)),
    arguments: config.get('test-arg') ?? [],
  };
}

/** @type {() => Promise<Command>} */
const command = project.once(async () => {
  if (project.launcher) return { files: [project.launcher], nodeFlags: () => [], arguments: project.arguments };
  const found = await (usesLibtap() ? commandOfLibtap() : commandOfPlugIns());
  for (const name of ['TAP_BAIL', 'TAP_SNAPSHOT']) delete process.env[name];
  return found;
});

/** @param {string} file */
function isEsModule(file) {
  if (/\.[cm][jt]s$/.test(file)) return /\.m.s$/.test(file);
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, 'package.json'))) return require(join(folder, 'package.json')).type === 'module';
  }
  return false;
}

/** @param {string[]} named @returns {Promise<import('./project.js').FileGroup[]>} */
async function list(named) {
  const { files, nodeFlags, ...shared } = await command();
  const main = project.requireOf().resolve('tap');
  // Later versions have two builds, and a file should load only one.
  const esModuleFor = (/** @type {string} */ file) =>
    !usesLibtap() && isEsModule(file) && inPackage('dist/esm/index.js');
  return (named.length > 0 ? named : files).map((file) => ({
    files: [file],
    project: { ...shared, main, esModule: esModuleFor(file) },
    nodeFlags: nodeFlags(file),
    environment: project.changedEnvironment(),
  }));
}

/** @param {string} file @param {import('./project.js').Test} test */
async function commandFor(file, test) {
  const { nodeFlags, arguments: given } = await command();
  const filter = test ? [['TAP_GREP', `/${test.pattern}/`]] : [];
  const words = [...project.nodeFlags, ...nodeFlags(file), file, ...given];
  return { words, environment: [...project.environment, ...filter], isFiltered: Boolean(test) };
}

module.exports = { commandFor, list };
