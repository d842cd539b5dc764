'use strict';
// The files and the preloaded modules of uvu's command.

const { resolve } = require('node:path');
const project = require('./project.js');

/** @param {string} name A package, or a path that need not start with `./`. */
function resolvePreload(name) {
  const load = project.requireOf();
  try {
    return load.resolve(name);
  } catch {
    return load.resolve(resolve(name));
  }
}

/** @param {string[]} named @returns {Promise<import('./project.js').FileGroup[]>} */
async function list(named) {
  if (project.launcher) return project.scripts(named);
  const options = project.requireOf('sade')('mri')(project.arguments, {
    alias: { i: 'ignore', r: 'require', C: 'cwd', c: 'color', b: 'bail' },
    boolean: ['bail'],
    default: { color: true },
  });
  const { parse } = project.requireOf()('./parse');
  const { suites } = await parse(options._[0], options._[1], { ignore: options.ignore, cwd: options.cwd });
  const files = named.length > 0 ? named : suites.map((/** @type {{ file: string }} */ suite) => suite.file);
  const preloads = [options.require ?? []].flat().map(resolvePreload);
  return [{ files, project: { preloads }, environment: options.color ? [['FORCE_COLOR', '1']] : [] }];
}

/** uvu cannot choose a test. @param {string} file */
async function commandFor(file) {
  const isUsual = !project.launcher && (await list([]))[0].files.includes(file);
  return project.command(project.arguments, false, isUsual ? null : file);
}

module.exports = { commandFor, list };
