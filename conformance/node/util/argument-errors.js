// about: A wrong argument is refused with a code, and a message that says what was expected and what was received.
// order: fixed
const { getCallSites, promisify } = require('node:util');

for (const value of [undefined, 1n, Symbol('s'), "it's", 'x'.repeat(30), [], Object.create(null)]) {
  try {
    promisify(value);
  } catch (error) {
    console.log(error instanceof TypeError, Object.keys(error), error.stack.split('\n')[0]);
  }
}
for (const count of [0, 1.5, 2 ** 40]) {
  try {
    getCallSites(count);
  } catch (error) {
    console.log(String(error));
  }
}
