#!/usr/bin/env node
// Writes the names that each of this Node's built-in modules exports to crates/node/js/modules/builtin-members.js.
import fs from 'node:fs';
import { builtinModules } from 'node:module';

const WIDTH = 114;
const target = new URL('../../crates/node/js/modules/builtin-members.js', import.meta.url);

function field(label, names) {
  const lines = `${label}: \`${names.join(' ')}\`,`.match(new RegExp(`\\S.{0,${WIDTH - 1}}(?= |$)`, 'g'));
  return names.length === 0 ? '' : `    ${lines.join('\n      ')}\n`;
}

process.removeAllListeners('warning');
// If `_tls_common` is loaded first, a circular `require` leaves two functions of `tls` undefined.
process.getBuiltinModule('tls');
const rows = builtinModules.map((id) => {
  const exports = process.getBuiltinModule(id);
  const { functions = [], data = [] } = Object.groupBy(Object.keys(exports).sort(), (name) =>
    typeof exports[name] === 'function' ? 'functions' : 'data',
  );
  return `  '${id.replace('node:', '')}': {\n${field('functions', functions)}${field('data', data)}  },\n`;
});

fs.writeFileSync(
  target,
  `'use strict';
// The names that the built-in modules of Node ${process.versions.node} export. Written by conformance/tools/record-builtin-members.mjs.

/** @type {Record<string, { functions?: string, data?: string }>} */
const members = {
${rows.join('')}};

module.exports = { members };
`,
);
