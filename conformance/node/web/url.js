// about: URL parses and edits addresses, and stays in step with its searchParams.
// order: fixed
const attempt = (action) => {
  try {
    action();
    console.log('no error');
  } catch (error) {
    console.log(error.name, error.code ?? 'no code');
  }
};

const url = new URL('../b c/./é?x=1&y=a+b#top', 'HTTPS://user:pw@Bücher.example:443/one/two/three');
console.log(url);
const params = url.searchParams;
params.append('z', '&= ü');
params.delete('x');
console.log(url.href);
url.search = '?k=2&a=1&k=3';
url.port = '8080';
url.protocol = 'nonsense:';
params.sort();
console.log(JSON.stringify(url), params.getAll('k'), params.has('k', '4'), params.size);
params.set('k', '9');
console.log(params, [...params.keys()], `${new URLSearchParams({ a: 1, b: '%' })}`, new URLSearchParams('??a=%zz%41').get('?a'));
console.log(URL.canParse('/relative'), URL.parse('/relative'), URL.parse('/a', 'http://b').href, new URL('data:,x').origin);
attempt(() => new URL('nowhere'));
attempt(() => (url.href = 'nowhere'));
attempt(() => new URLSearchParams([['lonely']]));
