// about: promisify adds no tick of its own; callbackify answers on a tick after the promise settles.
// order: fixed
const { callbackify, promisify } = require('node:util');

const account = {
  balance: 5,
  add: promisify(function add(amount, callback) {
    callback(amount < 0 ? new Error('negative') : null, this.balance + amount);
  }),
};
account.add(1).then((total) => console.log(account.add.name, total));
account.add(-1).catch((error) => console.log(error.message));
const special = () => {};
console.log(promisify(Object.assign(() => {}, { [promisify.custom]: special })) === special);
console.log(promisify(account.add) === account.add);

const double = callbackify(async function double(value) { return value * 2; });
console.log(double.name, double.length);
double(2, (...args) => console.log('callback', args));
callbackify(() => Promise.reject(0))((error) => console.log(error.code, error.reason));
Promise.resolve().then(() => console.log('microtask 1')).then(() => console.log('microtask 2'));
for (const misuse of [() => promisify(1), () => double(2)]) {
  try {
    misuse();
  } catch (error) {
    console.log(String(error));
  }
}
