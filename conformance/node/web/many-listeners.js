// about: Listeners keep their order, and are told apart, however many there are and whenever they come and go.
// order: fixed
const target = new EventTarget();
const called = [];
const listeners = Array.from({ length: 40 }, (_, number) => () => called.push(number));
for (const listener of [...listeners, ...listeners]) target.addEventListener('x', listener);
target.addEventListener('x', listeners[3], true);
listeners.forEach((listener, number) => number % 4 && target.removeEventListener('x', listener));
target.addEventListener('x', listeners[1], { once: true });
target.dispatchEvent(new Event('x'));
target.dispatchEvent(new Event('x'));
console.log(called.join(' '));

const controller = new AbortController();
let count = 0;
for (let i = 0; i < 20000; i++) controller.signal.addEventListener('abort', () => count++, { once: true });
controller.abort();
console.log(count);
