// about: throws checks an error against a class, a pattern, properties or a function; doesNotThrow lets other kinds pass.
// order: fixed
const assert = require('node:assert');

const fail = () => { throw Object.assign(new TypeError('bad input'), { code: 'E_BAD' }); };
for (const attempt of [
  () => assert.throws(fail, TypeError),
  () => assert.throws(fail, { code: 'E_BAD', message: /^bad/ }),
  () => assert.throws(fail, RangeError),
  () => assert.throws(fail, /good/),
  () => assert.throws(fail, { code: 'E_OTHER', message: /^bad/ }),
  () => assert.throws(fail, new TypeError('other')),
  () => assert.throws(fail, function isKnown() { return 1; }),
  () => assert.throws(fail, 'bad input'),
  () => assert.throws(fail, {}),
  () => assert.throws(fail, 5),
  () => assert.throws(() => {}, TypeError, 'wanted one'),
  () => assert.throws('no function'),
  () => assert.doesNotThrow(fail),
  () => assert.doesNotThrow(fail, RangeError),
]) {
  try {
    attempt();
    console.log('holds');
  } catch (error) {
    console.log(`${error.code}: ${error.message}`);
  }
}
