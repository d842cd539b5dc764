// about: A URLPattern matches each part of a URL, and names its groups.
// order: fixed
const show = (run) => {
  try {
    console.log(JSON.stringify(run()));
  } catch (error) {
    console.log(error.name, error.code);
  }
};
const books = new URLPattern('/books/:id(\\d+)/:rest*', 'https://a.test');
show(() => [books.protocol, books.hostname, books.pathname, books.search, books.hasRegExpGroups]);
show(() => Object.entries(books.exec('https://a.test/books/12/x/y?q=1').pathname.groups).sort());
show(() => books.exec('/books/7', 'https://a.test').inputs);
show(() => [books.test('https://a.test/books/x'), books.test('no url'), books.test({ pathname: '/books/1', baseURL: 'https://a.test' })]);
show(() => new URLPattern({ hostname: '{*.}?a.test', pathname: '/É*' }, { ignoreCase: true }).exec('http://b.a.test/%c3%89x').hostname);
show(() => new URLPattern('/relative'));
show(() => new URLPattern({ pathname: '/:a/:a' }));
show(() => require('node:url').URLPattern === URLPattern);
