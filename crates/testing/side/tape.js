'use strict';
// The files and the preloaded modules of tape's command.

const { readFileSync } = require('node:fs');
const { resolve } = require('node:path');
const project = require('./project.js');

/** @param {string[]} named @returns {import('./project.js').FileGroup[]} */
function list(named) {
  if (project.launcher) return project.scripts(named);
  const load = project.requireOf();
  const options = load('minimist')(project.arguments, {
    alias: { r: 'require', i: 'ignore' },
    string: ['_', 'require', 'import', 'ignore', 'ignore-pattern'],
    boolean: ['only', 'strict'],
  });
  const ignoreFile = typeof options.ignore === 'string' ? readFileSync(options.ignore || '.gitignore', 'utf8') : '';
  const ignored = `${ignoreFile}\n${options['ignore-pattern'] ?? ''}`.trim();
  const matcher = ignored && load('dotignore').createMatcher(ignored);
  const glob = load('glob');
  const found = /** @type {string[]} */ (options._)
    .flatMap((word) => (glob.hasMagic(word) ? glob.sync(word) : word))
    .filter((file) => !matcher || !matcher.shouldIgnore(file))
    .map((file) => require.resolve(resolve(file)));
  const names = [options.require ?? [], options.import ?? []].flat().filter(Boolean);
  const preloads = names.map((name) => require.resolve(name, { paths: [process.cwd()] }));
  return [{ files: named.length > 0 ? named : [...new Set(found)], project: { preloads } }];
}

/** tape cannot choose a test. @param {string} file */
function commandFor(file) {
  if (project.launcher) return project.command(project.arguments, false, file);
  return project.command(list([])[0].files.includes(file) ? project.arguments : [file], false);
}

module.exports = { commandFor, list };
