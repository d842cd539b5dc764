// about: Microtasks that a handled throw has left queued show how many a promise of fs takes to settle.
// order: free
const fs = require('node:fs/promises');

process.on('uncaughtException', () => {});
let count = 0;
fs.stat(__filename).then(() => console.log(`stat settles after ${count} microtasks`));
queueMicrotask(function again() {
  if (++count < 9) queueMicrotask(again);
});
process.nextTick(() => {
  // Long enough for the pool to have finished.
  for (const end = Date.now() + 20; Date.now() < end;);
  throw new Error('handled');
});
