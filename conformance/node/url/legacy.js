// about: url.parse, format and resolve, querystring and punycode keep their lenient rules.
// order: fixed
const querystring = require('node:querystring');
const url = require('node:url');

for (const text of [
  ' HTTP://Us%20er:pw@Example.COM:8080\\a b?x=1&x=2#h ', '//host/path', '/a?b#c', 'mailto:a@b.c', 'http://[::1]:80',
  'http://bücher.de', 'file:///etc/hosts', 'javascript:alert("x")', '?only', '',
]) {
  console.log(JSON.stringify(Object.values(url.parse(text))));
}
console.log(url.parse('/?a=1&a=2&b', true).query);
console.log(url.format({ protocol: 'https', hostname: '::1', port: 1, pathname: 'a#b', query: { q: 'x y' }, hash: 'h' }));
console.log(url.format(new URL('http://a:b@xn--bcher-kva.de/?q#h'), { auth: false, fragment: false, unicode: true }));
for (const relative of ['', 'g', '../../../g', './', '?y', '//g', 'https:g', '#s', 'g/..', 'mailto:x@y']) {
  console.log(url.resolve('http://u@a/b/c/d?q', relative), url.resolve('b/c', relative));
}
console.log(querystring.parse('a=1+2&b=%E2%82%AC&c=%zz&=e&&f&a=3'), querystring.parse('a:1;b:2', ';', ':', { maxKeys: 1 }));
console.log(querystring.stringify({ a: [1, 'é'], b: null, c: [], d: true, e: Infinity }));
console.log(url.domainToUnicode('xn--bcher-kva.de'), require('node:punycode').toASCII('a@mañana.com'));
