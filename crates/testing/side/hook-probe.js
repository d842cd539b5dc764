'use strict';
// Calls Node's chain of hooks for `import`, which has no public entrance. A hook at its head takes an import of a special
// URL as a question, puts that to the hooks behind it, and gives their answer as the module's source.

const [QUESTION, ANSWER] = ['everytick-question:', 'everytick-answer:'];

let asked = 0;

/** @param {string} scheme @param {unknown} value */
const pack = (scheme, value) => scheme + encodeURIComponent(JSON.stringify(value));

/** @param {string} url */
const unpack = (url) => JSON.parse(decodeURIComponent(url.slice(url.indexOf(':') + 1)));

/**
 * Works for both kinds of hook: it gives a promise only if `next` does.
 * @param {() => any} next
 * @param {(answer: object) => object} toResult
 */
function settle(next, toResult) {
  /** @param {any} result */
  const succeed = ({ url, format, importAttributes, source }) => {
    const text = source && typeof source === 'object' ? new TextDecoder().decode(source) : source;
    return toResult({ value: { url, format, importAttributes, source: text } });
  };
  /** @param {any} error */
  const fail = (error) => {
    const { name, message = error?.diagnosticText ?? require('node:util').inspect(error), code } = Object(error);
    return toResult({ error: { name, message, code } });
  };
  try {
    const result = next();
    return result.then ? result.then(succeed, fail) : succeed(result);
  } catch (error) {
    return fail(error);
  }
}

/** @param {string} specifier @param {object} context @param {Function} next */
exports.resolve = function resolve(specifier, context, next) {
  if (!specifier.startsWith(QUESTION)) return next(specifier, context);
  const { hook, subject, given, number } = unpack(specifier);
  if (hook === 'load') return { url: specifier, shortCircuit: true };
  return settle(
    () => next(subject, { parentURL: undefined, ...given }),
    (answer) => ({ url: pack(ANSWER, { ...answer, number }), shortCircuit: true }),
  );
};

/** @param {string} url @param {object} context @param {Function} next */
exports.load = function load(url, context, next) {
  /** @param {object} answer */
  const toModule = (answer) => ({
    format: 'module',
    source: `export default ${JSON.stringify(answer)}`,
    shortCircuit: true,
  });
  if (url.startsWith(ANSWER)) return toModule(unpack(url));
  if (!url.startsWith(QUESTION)) return next(url, context);
  const { subject, given } = unpack(url);
  return settle(() => next(subject, { format: undefined, ...given }), toModule);
};

/** @param {'resolve' | 'load'} hook @param {string} subject @param {object} given The context. */
exports.throughHooks = async function throughHooks(hook, subject, given) {
  const { value, error } = (await import(pack(QUESTION, { hook, subject, given, number: asked++ }))).default;
  if (error) throw error;
  return value;
};
