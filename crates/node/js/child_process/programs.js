'use strict';
// Finds what a simulated process is to run: Node, a script for Node or for the shell, or one of a few utilities.

const { unsupported } = require('#web/runtime.native');
const processObject = require('../internal/process-object.js');
const { basename, dirname, resolve } = require('../path.js');
const { ALIASES, flagNamed } = require('../process/flag-table.js');

/** @import { Program } from '../child_process.native' */

const { accessSync, readFileSync, statSync } = /** @type {any} */ (require('../fs/index.js'));

const UTILITIES = ['bash', 'cat', 'dash', 'echo', 'env', 'false', 'pwd', 'sh', 'sleep', 'true'];
/** Every simulated machine has the utilities in these. */
const SYSTEM_FOLDERS = ['/bin', '/usr/bin'];
const DEFAULT_PATH = '/usr/bin:/bin';
const EXECUTABLE = 1;

/** @param {string} utility @param {string[]} args @returns {Program} */
const utilityProgram = (utility, args) => ({ utility, name: utility, source: '', args, execArgv: [] });

/** @param {string[]} words Node's command line, after its own name. @param {string} cwd @returns {Program} */
function nodeProgram(words, cwd) {
  let count = 0;
  let source;
  while (/^-(?!-?$)/.test(words[count] ?? '')) {
    const [, written, attached] = /^([^=]*)(?:=([^]*))?$/.exec(words[count++]) ?? [];
    const name = ALIASES[written] ?? written;
    if (name === '--version') return utilityProgram('echo', [processObject.get().version]);
    const value = flagNamed(name)?.takesValue ? (attached ?? words[count++]) : undefined;
    if (name === '--eval' || name === '--print') source = value;
  }
  const execArgv = words.slice(0, count);
  const rest = words.slice(words[count] === '--' ? count + 1 : count);
  if (source !== undefined) return { name: '[eval]', source, args: rest, execArgv };
  if (rest.length === 0 || rest[0] === '-') return { name: '[stdin]', source: '', args: rest, execArgv };
  return { name: resolve(cwd, rest[0]), args: rest.slice(1), execArgv };
}

/** @param {string} path @returns {'EACCES' | 'ENOENT' | undefined} */
function whyNotExecutable(path) {
  try {
    accessSync(path, EXECUTABLE);
    return statSync(path).isFile() ? undefined : 'EACCES';
  } catch (error) {
    return error.code === 'EACCES' ? 'EACCES' : 'ENOENT';
  }
}

/** @param {string} path */
const isUtility = (path) => UTILITIES.includes(basename(path)) && SYSTEM_FOLDERS.includes(dirname(path));

/**
 * As `execvp` does it. Gives the code of an error if there is no such program, and throws if it is one that we lack.
 * @param {string} file @param {string[]} args After `argv[0]`. @param {string} cwd @param {string} [searchPath]
 * @returns {Program | 'EACCES' | 'ENOENT'}
 */
function findProgram(file, args, cwd, searchPath = DEFAULT_PATH) {
  if (file === 'node' || file === processObject.get().execPath) return nodeProgram(args, cwd);
  const paths = file.includes('/')
    ? [resolve(cwd, file)]
    : searchPath.split(':').map((each) => resolve(cwd, each, file));
  const path = paths.find((each) => isUtility(each) || !whyNotExecutable(each));
  if (!path) return paths.some((each) => whyNotExecutable(each) === 'EACCES') ? 'EACCES' : 'ENOENT';
  if (isUtility(path)) return utilityProgram(basename(path), args);
  if (basename(path) === 'node') return nodeProgram(args, cwd);
  const head = readFileSync(path).subarray(0, 256).toString();
  const interpreter = /^#!\s*(?:\S*\/env\s+(?:-S\s+)?)?(\S+)(.*)/.exec(head);
  const name = interpreter ? basename(interpreter[1]) : /^[^\0]*$/.test(head) ? 'sh' : '';
  const words = [...(interpreter?.[2].match(/\S+/g) ?? []), path, ...args];
  if (name === 'node') return nodeProgram(words, cwd);
  if (name.endsWith('sh') && UTILITIES.includes(name)) return utilityProgram(name, words);
  return unsupported(
    `Starting the program ${file}`,
    'it would act outside the simulation. Give the test a Node script in its place, or use --real',
  );
}

module.exports = { findProgram };
