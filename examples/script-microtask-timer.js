// about: The script runs to its end, then its microtasks, then timers.
// order: fixed
setTimeout(() => console.log('timer'), 0);
Promise.resolve().then(() => console.log('microtask'));
console.log('script');
