// about: Each specifier converts in its own way; %s uses a toString that the program wrote, and inspects otherwise.
// order: fixed
class Point {
  x = { deep: 1 };
}
class Money {
  toString() { return '5 EUR'; }
}
const loop = {};
loop.self = loop;

console.log('%s|%s|%s|%s|%s', new Point(), new Money(), [1, [2]], Object.create(null), new Date(0));
console.log('%s|%s|%s|%s', -0, Symbol('s'), null, { [Symbol.toPrimitive]: () => 'primitive' });
console.log('%d|%d|%d|%d|%i|%i|%f', '', {}, Symbol(), 2n, -0.5, '12px', '1e3x');
console.log('%j|%j|%j', undefined, 'text', loop);
console.log('%o', [1, { a: () => {} }]);
console.log('%x %%s %s %', 'a', '$&');
console.log(1, '%s', 2);
