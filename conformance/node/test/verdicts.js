// about: node:test reports passes, failures, skips, todos and expected failures, counts them, and exits with 1.
// order: fixed
require('./res/steady.js');
const assert = require('node:assert');
const { before, beforeEach, describe, it, test } = require('node:test');

test('passes', (t) => t.diagnostic('a note'));
test('skipped', { skip: 'not here' }, () => console.log('never'));
test('to do', { todo: true }, () => assert.fail());
test('fails', () => assert.equal(1, 2));
test('is expected to fail', { expectFailure: true }, () => assert.fail());
test('misses its plan', (t) => t.plan(1));
test('calls back with an error', (t, done) => done(new Error('no')));
test('throws from an immediate', (t, done) => void setImmediate(() => assert.fail()));
test('times out', { timeout: 5 }, () => new Promise(() => setImmediate(() => setTimeout(() => {}, 200))));
test('has subtests', async (t) => {
  await t.test('first', () => {});
  t.test('second', () => assert.fail());
  t.test('is cancelled', () => new Promise(setImmediate));
});
describe('a failing before', () => {
  before(() => assert.fail());
  it('never starts', () => console.log('never'));
});
describe('a failing beforeEach', () => {
  beforeEach(() => assert.fail());
  it('never starts', () => console.log('never'));
});
test(function named() {});
