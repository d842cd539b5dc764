// about: A failed assertion says what differed: inline when short, as a diff when not, or by quoting the call.
// order: fixed
const assert = require('node:assert');
const strict = require('node:assert/strict');

const numbers = Array.from({ length: 20 }, (_, index) => index);
for (const fails of [
  () => assert(numbers.includes(')')),
  () => assert.ok(0), // Only the call is quoted.
  () => strict['ok'](null),
  () => assert(),
  () => assert(false, 'got %d', 5),
  () => assert.equal(1, 2),
  () => strict.equal(1, '1'),
  () => strict.equal('a longer text', 'a longer test'),
  () => strict.equal({}, {}),
  () => strict.equal(1, 2, 'custom'),
  () => strict.equal(1, 2, new RangeError('thrown instead')),
  () => strict.equal(1),
  () => strict.notEqual(1, 1),
  () => strict.deepEqual(['a', 'b'], ['b', 'a']),
  () => strict.deepEqual({ a: 1, b: [1] }, { a: 1, b: [1, 2], c: 3 }),
  () => strict.deepEqual(numbers, numbers.with(12, -1)),
  () => strict.deepEqual(new Error('a'), new Error('b')),
  () => strict.notDeepEqual({ a: 1 }, { a: 1 }),
  () => assert.deepEqual([1], [2]),
  () => assert.match('text', /^x/),
  () => assert.doesNotMatch('text', /x/),
  () => assert.ifError(new Error('passed on')),
  () => assert.fail(),
]) {
  try {
    fails();
  } catch (error) {
    console.log(`${error.name} ${error.code} ${error.operator} ${error.generatedMessage}: ${error.message}`);
  }
}

Error.stackTraceLimit = 0;
console.log(new assert.AssertionError({ actual: { a: 1 }, expected: 2, operator: '==' }));
