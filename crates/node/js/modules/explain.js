'use strict';
// Rewords the engine's errors where the loader knows their cause.

const engine = require('#web/modules.native');
const { formatOf } = require('./resolve.js');
const { packageOf, pathOfFileUrl } = require('./resolve.native');

/** @typedef {import('./graph.js').ModuleJob} ModuleJob */

/**
 * Names the import that asked for a missing export, and the module that it is in.
 * @param {Error} error
 * @param {Set<ModuleJob>} graph
 */
function explainMissingName(error, graph) {
  // The engine cuts a long URL short, so several modules may fit.
  const [, name, urlStart] = /^Could not find export '(.*)' in module '(.*)'$/.exec(error.message) ?? [];
  for (const { url, imports } of graph) {
    const edge = imports.find(
      ({ request, job }) => request.names?.includes(name) && job.url.startsWith(urlStart) && !provides(job, name),
    );
    if (edge === undefined) continue;
    const { specifier, names } = edge.request;
    error.message =
      edge.job.kind === 'commonjs'
        ? `Named export '${name}' not found. The requested module '${specifier}' is a CommonJS module, which may not ` +
          'support all module.exports as named exports.\nCommonJS modules can always be imported via the default export, ' +
          `for example using:\n\nimport pkg from '${specifier}';\nconst { ${names?.join(', ')} } = pkg;\n`
        : `The requested module '${specifier}' does not provide an export named '${name}'`;
    error.stack = `${error}\n    at ${url}`;
    return;
  }
}

/**
 * @param {ModuleJob} job
 * @param {string} name
 */
function provides(job, name) {
  try {
    const module = job.view([name]);
    engine.instantiate(module);
    return Reflect.ownKeys(engine.namespace(module)).includes(name);
  } catch {
    return false;
  }
}

/**
 * Says why `require` and its like are missing, if that is what evaluating `job` ran into.
 * @param {unknown} error
 * @param {ModuleJob} job
 */
function explainMissingGlobal(error, job) {
  if (!(error instanceof ReferenceError)) return;
  const name = /^(require|module|exports|__filename|__dirname) is not defined$/.exec(error.message)?.[1];
  if (name === undefined) return;
  let message = `${error.message} in ES module scope${name === 'require' ? ', you can use import instead' : ''}`;
  const path = pathOfFileUrl(job.url);
  if (path?.endsWith('.js') && formatOf(path) === 'module') {
    message +=
      `\nThis file is being treated as an ES module because it has a '.js' file extension and '${packageOf(path)}' ` +
      `contains "type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.`;
  }
  error.stack = error.stack?.replace(error.message, () => message);
  error.message = message;
}

module.exports = { explainMissingGlobal, explainMissingName };
