// about: The names that import finds in CommonJS come from the shape of its source text, not from running it.
// order: fixed
const sources = {
  assigned: 'exports.a = 1; module.exports.b = 2; exports["c d"] = 3; exports.default = 4; exports.é = 5; if (false) exports.never = 6;',
  escaped: 'exports["\\u03c0"] = 1;',
  compared: 'exports.a == 1; exports.b; exports.c += 1; const o = { exports: {} }; o.exports.d = 1; exports[`e`] = 1;',
  hidden: '// exports.a = 1\n/* exports.b = 1 */ "exports.c = 1"; `exports.d = ${exports.e = `}`}`; /exports.f = [/"]/; exports.g = 4 / 2; exports.h = 1 / 1;',
  slashes: 'if (1) /"/.test(""); exports.a = (1) / 2; exports.b = "/"; function f() { return /\'/; } /`/; exports.c = [1][0] / 1; exports.d = {} / 1; exports.e = "/";',
  literal: 'const a = 1, b = 2; module.exports = { a, renamed: b, "quoted": a, last: 1, lost: a };',
  called: 'const a = () => 1; module.exports = { first: a(), lost: a };',
  method: 'const a = 1; module.exports = { a, method() {}, lost: a };',
  getter: 'const a = 1; module.exports = { a, get b() {}, lost: a };',
  spread: 'const a = {}; module.exports = { ...a, ...require("./base.cjs"), a };',
  defined: `const m = { x: 1 }; Object.defineProperty(exports, '__esModule', { value: true });
    Object.defineProperty(exports, 'a', { enumerable: true, get: function () { return m.x; } });
    Object.defineProperty(module.exports, 'b', { enumerable: true, get() { return m['x']; } });
    exports.c = 0; Object.defineProperty(exports, 'c', { enumerable: true, get() { return m.x + 1; } });
    Object.defineProperty(exports, 'd', { get: () => m.x });
    Object.defineProperty(exports, 'e', { writable: true, value: 1 });`,
  forwarded: 'if (false) module.exports = require("./assigned.cjs"); else module.exports = require("./base.cjs");',
  replaced: 'module.exports = require("./base.cjs"); module.exports = function () {};',
  builtin: 'module.exports = require("node:path");',
  circular: 'exports.a = 1; module.exports = require("./circular.cjs");',
  typescript: 'const __exportStar = (m, e) => Object.assign(e, m), t = { __exportStar }; t.__exportStar(require("./base.cjs"), exports);',
  babel: `var _base = require("./base.cjs");
    Object.keys(_base).forEach(function (key) {
      if (key === "default" || key === "__esModule") return;
      if (key in exports && exports[key] === _base[key]) return;
      Object.defineProperty(exports, key, { enumerable: true, get: function () { return _base[key]; } });
    });`,
  listed: 'var base = require("./base.cjs"); Object.keys(base).forEach(function (key) { base[key]; });',
  esbuild: 'module.exports = Object({ a: 1 }); 0 && (module.exports = { a, b });',
  empty: '#!/usr/bin/env node "\nexports.a = 1; module.exports = null;',
};
const tree = require('./res/tree.js')({
  'base.cjs': 'exports.base = 1;',
  'absent.mjs': 'import { gone } from "./base.cjs";',
  ...Object.fromEntries(Object.entries(sources).map(([name, source]) => [`${name}.cjs`, source])),
});

(async () => {
  const show = (namespace) => Object.entries(namespace).map(([name, value]) => `${name}=${typeof value}`).join(' ');
  for (const name of Object.keys(sources)) await tree.attemptImport(`./${name}.cjs`, undefined, show);
  await tree.import('./absent.mjs').catch((error) => console.log(error.name, error.message.split('\n')[0]));
})();
