// about: Run directly, a file that says `only` runs just those tests, and reports no others.
// order: fixed
require('./res/steady.js');
const { describe, it, test } = require('node:test');

test('left out', () => {});
describe('partly', () => {
  it('left out', () => {});
  it.only('kept', () => {});
});
describe.only('wholly', () => it('kept', () => {}));
