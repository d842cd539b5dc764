// about: built-in modules work after a program has added to Object.prototype
// order: fixed
const stdout = process.stdout;
for (const name of ['get', 'set', 'value', 'writable', 'has', 'ownKeys', 'signal', 'encoding', 'exports', 'done']) {
  Object.prototype[name] = name === 'signal' || name === 'encoding' ? undefined : function () {};
}
Object.defineProperty(Object.prototype, 'should', {
  __proto__: null,
  get() {
    return 'found';
  },
});
const say = (...words) => stdout.write(`${words.join(' ')}\n`);

say(new URL('http://a/?b=c').searchParams.get('b'), require('node:path').sep, process.env.should);
say(require('node:util').inspect(new Map([[1, { a: [2] }]])), structuredClone(new Set([3])).has(3));
say(require('node:vm').runInNewContext('a + 1', { a: 1 }), Buffer.from('text').toString('hex'));
require('node:assert').deepStrictEqual({ a: [1] }, { a: [1] });
require('node:fs').readFile(__filename, 'utf8', (error, text) => {
  say(error, text.slice(0, 8));
  setTimeout(() => say(typeof process.platform));
});
