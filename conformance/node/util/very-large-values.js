// about: Inspecting stops where the stack runs out, and a diff of two long lists with nothing in common lists both.
// order: fixed
const assert = require('node:assert');
const { inspect } = require('node:util');

let chain = null;
for (let link = 0; link < 20_000; link++) chain = { next: chain };
console.log(inspect(chain, { depth: null, breakLength: Infinity, compact: true }).match(/\[.*\]/)[0]);

const numbers = Array.from({ length: 600 }, (_, index) => index + 1);
try {
  assert.deepStrictEqual(numbers, numbers.map((number) => -number));
} catch ({ message }) {
  console.log(message.match(/^\+ +\d/gm).length, message.match(/^- +-\d/gm).length);
}
