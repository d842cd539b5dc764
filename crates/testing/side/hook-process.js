'use strict';
// A process in which the project's compilers are registered. It resolves and compiles the project's files, and runs none.

const { readFileSync } = require('node:fs');
const Module = require('node:module');
const { fileURLToPath } = require('node:url');
const { stripVTControlCharacters } = require('node:util');
const { throughHooks } = require('./hook-probe.js');
const { OutOfReach, take } = require('./hook-steps.js');

/** Compilers take `process.send` as a sign of a parent of their own. */
const send = /** @type {Function} */ (process.send).bind(process);
delete process.send;

/** @typedef {{ compiled: { source: string, format?: string } | undefined, requires: Record<string, string> }} Examined */

/** Since the last step. @type {Map<string, Examined>} */
const examined = new Map();

/** As the Node host reads it. @param {string} path */
function sourceOnDisk(path) {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch {
    return undefined;
  }
}

/** @param {string} source @param {string | undefined} onDisk */
const ifChanged = (source, onDisk) => (source.replace(/^\ufeff/, '') === onDisk ? undefined : source);

/** @param {string} request @param {string | null} parent @param {string[] | null} [paths] */
function resolveRequire(request, parent, paths) {
  const from = parent?.startsWith('/') ? parent : `${process.cwd()}/`;
  return Module.createRequire(from).resolve(request, paths ? { paths } : undefined);
}

/** Loads a file as far as `_compile`, and resolves what it seems to require. @param {string} path @returns {Examined} */
function examine(path) {
  const known = examined.get(path);
  if (known) return known;
  const onDisk = sourceOnDisk(path);
  /** @type {Examined} */
  const result = { compiled: undefined, requires: Object.create(null) };
  /** @type {any} */
  const module = new Module(path);
  /** @type {(source: string, filename: string, format?: string) => void} */
  module._compile = (source, _filename, format) => {
    if (ifChanged(source, onDisk) !== undefined) result.compiled = { source, format };
  };
  module.load(path);
  for (const [, , request] of (result.compiled?.source ?? onDisk ?? '').matchAll(/\brequire\((['"])([\w@./-]+)\1\)/g)) {
    attempt(() => (result.requires[request] ??= resolveRequire(request, path)));
  }
  examined.set(path, result);
  return result;
}

/** What fails while looking ahead fails again if it is asked for. @template T @param {() => T} work */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/**
 * Answers the questions that are likely to follow, since a package of hundreds of files would ask thousands.
 * @param {string} path
 */
function lookAhead(path) {
  const folder = /.*\/node_modules\/(?:@[^/]+\/)?[^/]+\//.exec(path)?.[0];
  /** @type {{ requires: Record<string, Examined['requires']>, unchanged: string[] }} */
  const ahead = { requires: {}, unchanged: [] };
  const files = new Set([path]);
  for (const file of files) {
    const { compiled, requires } = attempt(() => examine(file)) ?? {};
    if (!requires) continue;
    ahead.requires[file] = requires;
    if (!compiled) ahead.unchanged.push(file);
    if (compiled || !folder) continue;
    for (const next of Object.values(requires)) if (next.startsWith(folder) && /\.c?js$/.test(next)) files.add(next);
  }
  return ahead;
}

/** @type {Record<string, (...given: any[]) => unknown>} */
const QUESTIONS = {
  /** @param {import('./hook-steps.js').Step} step */
  take(step) {
    examined.clear();
    return take(step);
  },

  resolveRequire,

  /** @param {string | null} inRun @param {string} path */
  compile(inRun, path) {
    if (inRun !== null && inRun !== sourceOnDisk(path)) return 'differs';
    return { compiled: examine(path).compiled, ...lookAhead(path) };
  },

  /** @param {string} specifier @param {object} context */
  resolve: (specifier, context) => throughHooks('resolve', specifier, context),

  /** @param {string | null} inRun @param {string} url @param {object} context */
  async load(inRun, url, context) {
    const onDisk = url.startsWith('file:') ? sourceOnDisk(fileURLToPath(url)) : undefined;
    if (inRun !== null && inRun !== onDisk) return 'differs';
    const { format, source } = await throughHooks('load', url, context);
    return typeof source === 'string' ? { format, hasSource: true, source: ifChanged(source, onDisk) } : { format };
  },
};

/** @param {[string, ...unknown[]]} question */
async function answer([name, ...given]) {
  try {
    return { value: await QUESTIONS[name](...given) };
  } catch (error) {
    const { name: kind = 'Error', message = String(error), code, diagnosticText } = Object(error);
    if (OutOfReach.latest) return { lack: OutOfReach.take() };
    return { error: { name: kind, message: stripVTControlCharacters(`${message || diagnosticText}`), code } };
  }
}

process.on('message', async (/** @type {any} */ { everytick }) => {
  // An answer that nothing is left to wake ends the process, which is better than a wait for ever.
  process.channel?.unref();
  send({ everytick: await answer(everytick) });
  process.channel?.ref();
});
process.on('disconnect', () => process.exit());
