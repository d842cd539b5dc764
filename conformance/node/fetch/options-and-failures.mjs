// about: fetch sends the headers that its options ask for, undoes each coding, and fails with undici's errors
// order: fixed
import http from 'node:http';
import zlib from 'node:zlib';

const server = http.createServer(({ url, headers }, response) => {
  if (url === '/closed') return response.destroy();
  if (url === '/cut') return response.writeHead(200, { 'content-length': 9 }).write('a', () => response.socket.end());
  const coded = {
    '/twice': ['deflate, gzip', zlib.gzipSync(zlib.deflateSync('twice'))],
    '/short': ['gzip', zlib.gzipSync('short').subarray(0, -8)],
    '/unknown': ['utf-8', 'unknown'],
  }[url];
  if (coded) return response.writeHead(200, { 'content-encoding': coded[0] }).end(coded[1]);
  response.end([headers.referer?.replace(origin, 'OWN'), headers['cache-control'], headers.pragma].join());
});
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
const origin = `http://127.0.0.1:${server.address().port}`;
async function show(path, options) {
  const text = fetch(origin + path, options).then((response) => response.text());
  console.log(await text.catch(({ message, cause }) => `${message}: ${cause.name} ${cause.code} ${cause.message}`));
}
for (const path of ['/closed', '/cut', '/twice', '/short', '/unknown']) await show(path);
for (const cache of ['no-store', 'no-cache', 'reload', 'force-cache']) await show('/', { cache });
for (const referrerPolicy of ['', 'no-referrer', 'origin', 'same-origin', 'unsafe-url', 'origin-when-cross-origin']) {
  for (const from of [origin, 'http://app.test']) await show('/', { referrer: `${from}/a?b#c`, referrerPolicy });
}
server.close();
