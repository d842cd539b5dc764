// about: After a handled throw in a tick, the other ticks wait for the next drain, which the phase may no longer have.
// order: free
process.on('uncaughtException', (error) => console.log('caught', error.message));

function throwInTick(place, next) {
  process.nextTick(() => {
    throw new Error(`in a tick of ${place}`);
  });
  process.nextTick(() => console.log('next tick'));
  setImmediate(() => {
    console.log('immediate');
    if (next) setTimeout(next, 1);
  });
}

throwInTick('the main script', () =>
  throwInTick('a timer', () =>
    setImmediate(() => throwInTick('an immediate', () => require('node:fs').stat('.', () => throwInTick('a stat')))),
  ),
);
