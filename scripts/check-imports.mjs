// Fails if an import circle of the built-in JavaScript spans more than one folder. A `require` inside a function counts.
// oxlint's import/no-cycle reads only ES modules, and these files are CommonJS.
import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The crates that still have such circles. Take a crate out when it has none, and never add one. */
const EXCUSED = ['browser', 'node', 'web'];

process.chdir(join(import.meta.dirname, '../crates'));

/** The built-in files that a file requires. @param {string} file */
function importsOf(file) {
  const calls = readFileSync(file, 'utf8').matchAll(/\brequire\(\s*'(\.|#web\/)([^']*\.js)'/g);
  return [...calls].map(([, start, rest]) => (start === '.' ? join(dirname(file), `.${rest}`) : `web/js/${rest}`));
}

const imports = new Map(globSync('*/js/**/*.js').map((file) => [file, new Set(importsOf(file))]));

/** The shortest chain of imports from one file to another, if there is one. @param {string} from @param {string} to */
function chainBetween(from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [file, chain] of chains) {
    if (file === to) return chain;
    for (const next of imports.get(file) ?? []) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
}

const checked = process.argv.slice(2);
for (const [file, targets] of imports) {
  const [crate] = file.split('/');
  if (checked.length > 0 ? !checked.includes(crate) : EXCUSED.includes(crate)) continue;
  for (const target of targets) {
    const chain = dirname(target) !== dirname(file) && chainBetween(target, file);
    if (!chain) continue;
    console.error(`An import circle spans folders: ${[file, ...chain].join(' > ')}`);
    process.exitCode = 1;
  }
}
