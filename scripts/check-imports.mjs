// Fails if an import circle of the built-in JavaScript spans more than one folder. A `require` inside a function counts.
// It also fails if a layer of the browser imports one above it.
// oxlint's import/no-cycle reads only ES modules, and these files are CommonJS.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The folders of `browser/js`, lowest first. The files outside them come last. */
const LAYERS =
  `base scheduling scripting tree network messaging storage indexeddb performance style events rendering animation controls loading media canvas parser
  navigation nodes editing elements scenario input window worker .`
    .split(/\s+/)
    .map((folder) => join('browser/js', folder));

process.chdir(join(import.meta.dirname, '../crates'));

/** The built-in files that a file's code names: in a `require`, in a table of lazy globals, or for another realm. */
function importsOf(/** @type {string} */ file) {
  const code = readFileSync(file, 'utf8').replace(/\/\*\*.*?\*\//gs, '');
  const paths = code.matchAll(/'(?:(\.\.?)|#?(\w+))\/([^']*\.js)'/g);
  return [...paths].map(([, dots, crate, rest]) => (dots ? join(dirname(file), dots, rest) : `${crate}/js/${rest}`));
}

const files = readdirSync('.')
  .map((crate) => join(crate, 'js'))
  .filter((folder) => existsSync(folder))
  .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)))
  .filter((file) => file.endsWith('.js'));
const imports = new Map(files.map((file) => [file, new Set(importsOf(file))]));

/** The shortest chain of imports from one file to another, if there is one. @param {string} from @param {string} to */
function chainBetween(from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [file, chain] of chains) {
    if (file === to) return chain;
    for (const next of imports.get(file) ?? []) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
}

/** @param {string} problem */
function fail(problem) {
  console.error(problem);
  process.exitCode = 1;
}

for (const [file, targets] of imports) {
  const [crate] = file.split('/');
  for (const target of targets) {
    const chain = dirname(target) !== dirname(file) && chainBetween(target, file);
    if (chain) fail(`An import circle spans folders: ${[file, ...chain].join(' > ')}`);
    if (crate === 'browser' && LAYERS.indexOf(dirname(target)) > LAYERS.indexOf(dirname(file)))
      fail(`${file} imports ${target}, which is in a higher layer. Move the code down, or use base/hooks.js.`);
  }
  if (crate === 'browser' && !LAYERS.includes(dirname(file))) fail(`Add the folder of ${file} to LAYERS.`);
}
