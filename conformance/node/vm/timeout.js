// about: A timeout stops a script past its catch and finally blocks, and the program goes on.
// order: fixed
const vm = require('node:vm');
const attempt = (code, box, options) => {
  try { console.log(vm.runInNewContext(code, box, options)); } catch (error) { console.log(error.code, error.message); }
};
const box = {};
attempt('try { while (true); } catch { caught = true; } finally { cleaned = true; }', box, { timeout: 20 });
console.log(box);
attempt('"quick"', {}, { timeout: 10000 });
attempt('const end = Date.now() + 5000; while (Date.now() < end);', {}, { timeout: 30 });
attempt('Promise.resolve().then(() => { while (true); })', {}, { timeout: 10, microtaskMode: 'afterEvaluate' });
const inner = (timeout) => () => attempt('while (true);', {}, { timeout });
attempt('inner(); "outer goes on"', { inner: inner(10) }, { timeout: 10000 });
attempt('inner(); "outer goes on"', { inner: inner(10000) }, { timeout: 15 });
setTimeout(() => console.log('the loop still turns'));
