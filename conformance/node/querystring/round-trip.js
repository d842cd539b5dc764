// about: Parsing and writing keep repeated keys, separators and bad escapes as Node does.
// order: fixed
const querystring = require('node:querystring');
console.log(querystring.parse('a=1&a=2&b&c=%zz&d=x+y&=e&__proto__=p'));
console.log(querystring.parse('a:1;b:2;c:3', ';', ':', { maxKeys: 2 }));
console.log(querystring.stringify({ a: [1, 'é'], b: null, c: {}, d: true, e: [], f: 2n, g: Infinity }));
console.log(querystring.escape("a b!'()*~"), querystring.unescape('%E2%82%AC%'));
