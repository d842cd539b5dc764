// about: Hooks nest from the outside in, subtests inherit them, and the loop gets no turn between tests that do not wait.
// order: fixed
const { after, afterEach, before, beforeEach, describe, it, test } = require('node:test');

const seen = [];
const note = (name) => () => void seen.push(name);
const { write } = process.stdout;
process.stdout.write = () => true;
process.on('exit', () => write.call(process.stdout, `${seen.join('\n')}\n`));

process.nextTick(note('tick'));
setImmediate(note('immediate'));
before(note('root before'));
after(note('root after'));
beforeEach((t) => void seen.push(`before ${t.fullName}`));
afterEach((t) => void seen.push(`after ${t.fullName}`));
describe('suite', () => {
  seen.push('suite body');
  before(note('suite before'));
  after(note('suite after'));
  beforeEach(note('inner beforeEach'));
  afterEach(note('inner afterEach'));
  it('one', note('one'));
});
test('two', (t) => {
  t.after(note('its own after'));
  t.test('sub', note('sub'));
  seen.push('two goes on');
});
seen.push('main');
