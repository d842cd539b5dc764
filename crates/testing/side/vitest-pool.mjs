// Vitest 3 takes a pool only as the path of a module.
export default (/** @type {unknown} */ vitest, /** @type {unknown} */ options) =>
  Reflect.get(globalThis, Symbol.for('everytick.createPool'))(vitest, options);
