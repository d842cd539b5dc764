// about: A monitor of the loop's delay is no timer of Node's, so it puts off no timeout. An idle loop's delay is above the resolution.
// order: free
const delay = require('node:perf_hooks').monitorEventLoopDelay({ resolution: 10 });
delay.enable();

function block() {
  for (const end = Date.now() + 150; Date.now() < end; );
  setImmediate(() => {
    console.log('first turn after the block', delay.max > 150e6);
    setImmediate(() => console.log('second turn', delay.max > 150e6));
  });
}

setTimeout(() => {
  console.log('idle', delay.count > 3, delay.mean > 10e6);
  process.nextTick(block);
}, 100);
setTimeout(() => console.log('overdue timeout', delay.max > 150e6), 200);
