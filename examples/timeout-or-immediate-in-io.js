// about: In an I/O callback the immediate always wins, since the check phase follows poll.
// order: fixed
require('node:fs').readFile(__filename, () => {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
});
