// about: An interval takes turns with nested timeouts, and each promise chain ends before the next timer.
// order: free
let runs = 0;
const interval = setInterval(() => {
  console.log('interval', ++runs);
  if (runs === 3) clearInterval(interval);
}, 200);

setTimeout(() => {
  console.log('outer timeout');
  Promise.resolve()
    .then(() => console.log('first then'))
    .then(() => setTimeout(() => console.log('inner timeout'), 200))
    .then(() => console.log('last then'));
}, 100);
