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

/** @type {Record<string, (...given: any[]) => unknown>} */
const QUESTIONS = {
  take,

  /** @param {string} request @param {string | null} parent @param {string[] | null} paths */
  resolveRequire(request, parent, paths) {
    const from = parent?.startsWith('/') ? parent : `${process.cwd()}/`;
    return Module.createRequire(from).resolve(request, paths ? { paths } : undefined);
  },

  /** Loads the file as far as `_compile`. @param {string | null} inRun @param {string} path */
  compile(inRun, path) {
    const onDisk = sourceOnDisk(path);
    if (inRun !== null && inRun !== onDisk) return 'differs';
    let compiled;
    /** @type {any} */
    const module = new Module(path);
    /** @type {(source: string, filename: string, format?: string) => void} */
    module._compile = (source, _filename, format) => {
      compiled = ifChanged(source, onDisk) === undefined ? undefined : { source, format };
    };
    module.load(path);
    return compiled;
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
