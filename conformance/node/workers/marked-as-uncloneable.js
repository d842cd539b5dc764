// about: markAsUncloneable stops the cloning of a plain object, and not of an array or a buffer
// order: fixed
const { markAsUncloneable } = require('node:worker_threads');
for (const value of [{}, new (class A {})(), [1], new ArrayBuffer(1), new Map(), 1]) {
  markAsUncloneable(value);
  try {
    console.log(structuredClone({ value }));
  } catch (error) {
    console.log(error.name, error.message);
  }
}
