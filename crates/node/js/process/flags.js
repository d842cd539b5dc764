'use strict';
// Reads Node's own flags, from `NODE_OPTIONS` and `execArgv`, and obeys them.

const { unsupported } = require('#web/runtime.native');
const { options } = require('../internal/options.js');
const processObject = require('../internal/process-object.js');
const native = require('../process.native');
const { ALIASES, flagNamed } = require('./flag-table.js');

/** @typedef {typeof options.flags} Flags */
/** @typedef {(flag: string, problem?: string) => never} Refuse With no problem, the flag is one that we lack. */

/**
 * Spaces part the words, except between double quotes. There, a backslash escapes the next character.
 * @param {string} text
 * @param {Refuse} refuse
 */
function splitWords(text, refuse) {
  const quoted = /"((?:\\[^]|[^"\\])*)"/g;
  if (text.replace(quoted, '').includes('"')) refuse('a quote', 'is never closed');
  const words = text.match(/(?:"(?:\\[^]|[^"\\])*"|[^ "])+/g) ?? [];
  return words.map((word) => word.replace(quoted, (_, inner) => inner.replace(/\\([^])/g, '$1'))).filter(Boolean);
}

/**
 * As in Node, the first word that is no flag ends them.
 * @param {string[]} words
 * @param {Refuse} refuse
 */
function parse(words, refuse) {
  /** @type {Flags} */
  const flags = [];
  for (let index = 0; /^-(?!-?$)/.test(words[index] ?? ''); index++) {
    const [, written, attached] = /^([^=]*)(?:=([^]*))?$/.exec(words[index]) ?? [];
    const positive = written.replaceAll('_', '-').replace(/^--no-/, '--');
    const [name, isOn] = [ALIASES[positive] ?? positive, positive.length === written.length];
    const { takesCode, takesValue, values } = flagNamed(name) ?? refuse(written);
    const value = takesValue ? (attached ?? words[++index]) : `${isOn}`;
    if (takesValue && !isOn) refuse(written, 'is no flag of Node');
    if (!takesCode && (!value || (attached === undefined && value[0] === '-'))) refuse(written, 'needs a value');
    if (values?.test(value) === false) refuse(written, `cannot be "${value}"`);
    flags.push([name, value]);
  }
  return flags;
}

/** @param {string | undefined} text @param {Refuse} refuse */
function parseNodeOptions(text, refuse) {
  const flags = parse(splitWords(text ?? '', refuse), refuse);
  for (const [name] of flags) if (name.startsWith('--env-file')) refuse(name, 'Node does not allow there');
  return flags;
}

/** @param {string} place @returns {Refuse} */
const failIn = (place) => (flag, problem) =>
  native.fail(`${place} has ${flag}, which ${problem ?? 'everytick does not support'}. Change it for this command.`);

/** A later file goes before an earlier one, and the environment before both. @param {Flags} flags */
function loadEnvFiles(flags) {
  const process = processObject.get();
  for (const [name, path] of flags.filter(([each]) => each.startsWith('--env-file')).reverse()) {
    try {
      process.loadEnvFile(path);
    } catch (error) {
      if (name === '--env-file') failIn("Node's command line")(`${name}=${path}`, `cannot be read (${error.code})`);
    }
  }
}

/** @param {Flags} flags @param {string | undefined} nodePath */
function obey(flags, nodePath) {
  const { features } = processObject.get();
  options.flags = flags;
  options.sharedFolders = nodePath?.split(':').filter(Boolean) ?? [];
  for (const [name, value] of flags) flagNamed(name)?.obey?.(value);
  features.typescript = options.transformTypes ? 'transform' : options.stripTypes && 'strip';
  features.require_module = options.requireModule;
}

function obeyProcessFlags() {
  const given = parse(native.nodeFlags(), failIn("Node's command line"));
  loadEnvFiles(given);
  const { NODE_OPTIONS, NODE_PATH } = processObject.get().env;
  obey([...parseNodeOptions(NODE_OPTIONS, failIn('NODE_OPTIONS')), ...given], NODE_PATH);
}

/**
 * The flags of a worker that was given its own `execArgv` or `env`.
 * @param {string[] | undefined} execArgv
 * @param {string | undefined} nodeOptions
 * @returns {Flags}
 */
function workerFlags(execArgv, nodeOptions) {
  /** @param {string} place @returns {Refuse} */
  const throwIn = (place) => (flag, problem) => {
    if (!problem) unsupported(`${flag} in a worker's ${place}`, "do its work in the worker's script");
    const message = `Initiated Worker with invalid ${place}: ${flag}`;
    throw require('../internal/errors.js').codedError(Error, 'ERR_WORKER_INVALID_EXEC_ARGV', message);
  };
  /** @param {Flags[0]} flag */
  const isProcessWide = ([name]) => flagNamed(name)?.isProcessWide;
  const given = parse(execArgv ?? processObject.get().execArgv, throwIn('execArgv flags'));
  const misplaced = execArgv && given.find(isProcessWide);
  if (misplaced) throwIn('execArgv flags')(misplaced[0], 'is for a whole process');
  const own = [...parseNodeOptions(nodeOptions, throwIn('NODE_OPTIONS env variable')), ...given];
  return [...options.flags.filter(isProcessWide), ...own.filter((flag) => !isProcessWide(flag))];
}

module.exports = { obey, obeyProcessFlags, workerFlags };
