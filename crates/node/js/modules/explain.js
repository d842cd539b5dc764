'use strict';
// Rewords the engine's errors where the loader knows their cause.

const engine = require('#web/modules.native');
const { formatOf } = require('./resolve.js');
const { packageOf, pathOfFileUrl } = require('./resolve.native');

/** @typedef {import('./graph.js').Unit} Unit */

/**
 * Names the import that asked for a missing export, and the module that it is in.
 * @param {Error} error
 * @param {Set<Unit>} graph
 */
function explainMissingName(error, graph) {
  // The engine cuts a long URL short, so several modules may fit.
  const [, name, urlStart] = /^Could not find export '(.*)' in module '(.*)'$/.exec(error.message) ?? [];
  for (const { url, imports } of graph) {
    const edge = imports.find(
      ({ request, unit }) => request.names?.includes(name) && unit.url.startsWith(urlStart) && !provides(unit, name),
    );
    if (edge === undefined) continue;
    const { specifier, names } = edge.request;
    error.message =
      edge.unit.kind === 'commonjs'
        ? `Named export '${name}' not found. The requested module '${specifier}' is a CommonJS module, which may not ` +
          'support all module.exports as named exports.\nCommonJS modules can always be imported via the default export, ' +
          `for example using:\n\nimport pkg from '${specifier}';\nconst { ${names?.join(', ')} } = pkg;\n`
        : `The requested module '${specifier}' does not provide an export named '${name}'`;
    error.stack = `${error}\n    at ${url}`;
    return;
  }
}

/**
 * @param {Unit} unit
 * @param {string} name
 */
function provides(unit, name) {
  try {
    const module = unit.view([name]);
    engine.instantiate(module);
    return Reflect.ownKeys(engine.namespace(module)).includes(name);
  } catch {
    return false;
  }
}

/**
 * Says why `require` and its like are missing, if that is what evaluating `unit` ran into.
 * @param {unknown} error
 * @param {Unit} unit
 */
function explainMissingGlobal(error, unit) {
  if (!(error instanceof ReferenceError)) return;
  const name = /^(require|module|exports|__filename|__dirname) is not defined$/.exec(error.message)?.[1];
  if (name === undefined) return;
  let message = `${error.message} in ES module scope${name === 'require' ? ', you can use import instead' : ''}`;
  const path = pathOfFileUrl(unit.url);
  if (path?.endsWith('.js') && formatOf(path) === 'module') {
    message +=
      `\nThis file is being treated as an ES module because it has a '.js' file extension and '${packageOf(path)}' ` +
      `contains "type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.`;
  }
  error.stack = error.stack?.replace(error.message, () => message);
  error.message = message;
}

module.exports = { explainMissingGlobal, explainMissingName };
