// about: import() takes five microtasks to start a module, two more for each level of imports below it, and six to report.
// order: fixed
const tree = require('./res/tree.js')({
  'leaf.mjs': 'mark("leaf");', 'other.mjs': 'mark("other");', 'common.cjs': 'mark("common");',
  'one.mjs': 'import "./leaf.mjs"; mark("one");',
  'two.mjs': 'import "./one.mjs"; import "./common.cjs"; import "node:path"; mark("two");',
  'wide.mjs': 'import "./leaf.mjs"; import "./one.mjs"; mark("wide");',
  'ping.mjs': 'import "./pong.mjs"; mark("ping");', 'pong.mjs': 'import "./ping.mjs"; mark("pong");',
  'waits.mjs': 'mark("waits"); await 0; mark("resumes");', 'above.mjs': 'import "./waits.mjs"; mark("above");',
  'deep.mjs': 'import "./deeper.mjs"; mark("deep");', 'deeper.mjs': 'import "./deepest.mjs"; mark("deeper");', 'deepest.mjs': 'mark("deepest");',
  'throws.mjs': 'throw new RangeError();', 'throws.cjs': 'throw new RangeError();', 'syntax.mjs': 'export let =;',
  'unlinked.mjs': 'import { gone } from "./leaf.mjs";', 'required.mjs': '', 'same.mjs': 'mark("same");',
  'thenable.mjs': 'export function then(resolve) { mark("then"); resolve(); }',
});

let count;
let marks;
globalThis.mark = (name) => marks.push(`${name}@${count}`);

async function measure(...specifiers) {
  count = 0;
  marks = [];
  const step = () => ++count < 40 && queueMicrotask(step);
  queueMicrotask(step);
  for (const specifier of specifiers) tree.import(specifier).then(() => mark('done'), (error) => mark(error.name));
  await new Promise(setImmediate);
  console.log(`${specifiers}: ${marks.join(' ')}`);
}

setImmediate(async () => {
  tree.require('./required.mjs');
  for (const name of [
    'leaf.mjs', 'two.mjs', 'one.mjs', 'wide.mjs', 'ping.mjs', 'above.mjs', 'throws.mjs', 'throws.cjs', 'syntax.mjs', 'unlinked.mjs', 'gone.mjs',
    'required.mjs', 'thenable.mjs',
  ]) {
    await measure(`./${name}`);
    await measure(`./${name}`);
  }
  await measure('node:os');
  await measure('./same.mjs', './same.mjs');
  await measure('./deep.mjs', './deepest.mjs', './other.mjs', './gone.mjs', './leaf.mjs');
});
