// about: Paths and file URLs convert both ways, with every special character escaped.
// order: fixed
const url = require('node:url');

const ascii = String.fromCharCode(...Array.from({ length: 127 }, (_, index) => index + 1));
for (const path of ['/a/../b//c/', '/', '/é 😀', `/${ascii}`]) {
  const { href } = url.pathToFileURL(path);
  console.log(href, JSON.stringify(url.fileURLToPath(href)));
}
console.log(url.fileURLToPath(url.pathToFileURL('x')) === `${process.cwd()}/x`, url.URL === URL, url.URLSearchParams === URLSearchParams);
for (const input of ['file://localhost/a?b#c', 'http://a/b', 'file://host/a', 'file:///a%2fb', '/a', 7]) {
  try {
    console.log(url.fileURLToPath(input));
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}
console.log(JSON.stringify(url.urlToHttpOptions(new URL('https://a%20b:c@[::1]:8/d?e#f'))));
console.log(url.domainToASCII('español.com'), JSON.stringify(url.domainToASCII('a b')));
