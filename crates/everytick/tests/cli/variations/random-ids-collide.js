// about: Ten ids are made from the time and a random number below 1,000, and must differ.
// needs: two of the random numbers are equal. No order is involved.
// expect: flaky
// flags: --fail-on ^BUG
const stamp = Date.now();
const ids = Array.from({ length: 10 }, () => `${stamp}-${Math.floor(Math.random() * 1000)}`);
console.log(new Set(ids).size === 10 ? 'ok' : 'BUG: two ids are equal');
