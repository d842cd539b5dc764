// about: odd messages are accepted or refused as llhttp does it, with and without insecureHTTPParser
// order: fixed
const http = require('http');
const net = require('net');

const many = (count) => 'a:b\r\n'.repeat(count);
const chunked = 'Transfer-Encoding: chunked\r\n\r\n';
/** What follows the first line. */
const RESTS = {
  'empty coding': 'Transfer-Encoding:\r\n\r\n',
  'blank coding': 'Transfer-Encoding:  \r\n\r\n',
  'only a comma': 'Transfer-Encoding: ,\r\n\r\n',
  'empty coding, then a length': 'Transfer-Encoding:\r\nContent-Length: 1\r\n\r\nx',
  'a length, then an empty coding': 'Content-Length: 1\r\nTransfer-Encoding:\r\n\r\nx',
  'chunked, then an empty coding': `Transfer-Encoding: chunked\r\nTransfer-Encoding:\r\n\r\n1\r\nx\r\n0\r\n\r\n`,
  'chunked and a comma': 'Transfer-Encoding: chunked,\r\n\r\n1\r\nx\r\n0\r\n\r\n',
  'a comma and chunked': 'Transfer-Encoding: ,chunked\r\n\r\n1\r\nx\r\n0\r\n\r\n',
  'coding in a trailer': `${chunked}0\r\nTransfer-Encoding: chunked\r\n\r\n`,
  'other coding in a trailer': `${chunked}0\r\nTransfer-Encoding: gzip\r\n\r\n`,
  'length in a trailer': `${chunked}0\r\nContent-Length: 1\r\n\r\n`,
  '990 fields': `Content-Length: 0\r\n${many(990)}\r\n`,
  '1,500 fields': `Content-Length: 0\r\n${many(1500)}\r\n`,
  '2,100 fields': `Content-Length: 0\r\n${many(2100)}\r\n`,
  '2,100 trailers': `${chunked}0\r\n${many(2100)}\r\n`,
  'leading zeros': `${chunked}${'0'.repeat(30)}1\r\nx\r\n${'0'.repeat(17)}\r\n\r\n`,
  'huge chunk': `${chunked}1${'0'.repeat(16)}\r\n`,
  folded: 'Content-Length: 0\r\nX: a\r\n  b\r\n\tc\r\n\r\n',
  'folded at once': 'Content-Length: 0\r\nX:\r\n a\r\n\r\n',
  'control byte': 'Content-Length: 0\r\nX: a\x01\x7fb\r\n\r\n',
  'zero byte': 'Content-Length: 0\r\nX: a\0b\r\n\r\n',
  'space before the colon': 'Content-Length: 0\r\nX : a\r\n\r\n',
  'space in a name': 'Content-Length: 0\r\nX y: a\r\n\r\n',
  'space after a size': `${chunked}1 \r\nx\r\n0\r\n\r\n`,
  'tab after a size': `${chunked}1\t\r\nx\r\n0\r\n\r\n`,
  'space before an extension': `${chunked}1 ;a=b\r\nx\r\n0\r\n\r\n`,
  'line feeds in chunks': `${chunked}1\nx\n0\r\n\r\n`,
  'line feed after an extension': `${chunked}1;a=b\nx\r\n0\r\n\r\n`,
  'nothing after a chunk': `${chunked}1\r\nx0\r\n\r\n`,
  'bare return after a size': `${chunked}1\rx\r\n0\r\n\r\n`,
  'bare return after a value': 'Content-Length: 0\r\nX: a\rY: b\r\n\r\n',
  'bare return at the end': 'Content-Length: 1\r\n\rx',
  'space after the first line': ' Content-Length: 0\r\n\r\n',
  'two lengths': 'Content-Length: 1\r\nContent-Length: 1\r\n\r\nx',
  'length and coding': `Content-Length: 9\r\n${chunked}1\r\nx\r\n0\r\n\r\n`,
  'data after close': 'Connection: close\r\nContent-Length: 1\r\n\r\nxjunk',
};
const MESSAGES = [
  ...Object.entries(RESTS).map(([name, rest]) => [name, '1.1', rest]),
  ...['1.2', '3.0', '1.10'].map((version) => [version, version, 'Content-Length: 0\r\n\r\n']),
];

function describe(message, done) {
  let body = '';
  message.on('error', (error) => done(error.message)).on('data', (chunk) => (body += chunk));
  message.on('end', () => {
    const { httpVersion, headers, rawHeaders, rawTrailers } = message;
    done(JSON.stringify([httpVersion, headers.x, rawHeaders.length / 2, rawTrailers.length / 2, body]));
  });
}

const listen = (server) => new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(server.address().port)));

async function asRequest(version, rest, insecureHTTPParser) {
  const { promise, resolve } = Promise.withResolvers();
  const server = http.createServer({ insecureHTTPParser, requireHostHeader: false }, (request) => describe(request, resolve));
  server.on('clientError', (error) => resolve(`${error.code} ${error.reason}`));
  const client = net.connect(await listen(server), '127.0.0.1').on('error', () => {});
  client.end(`POST / HTTP/${version}\r\n${rest}`, 'latin1');
  return promise.finally(() => (client.destroy(), server.close().closeAllConnections()));
}

async function asResponse(version, rest, insecureHTTPParser) {
  const { promise, resolve } = Promise.withResolvers();
  const answer = (socket) => socket.once('data', () => socket.end(`HTTP/${version} 200 OK\r\n${rest}`, 'latin1'));
  const server = net.createServer((socket) => answer(socket.on('error', () => {})));
  const options = { host: '127.0.0.1', port: await listen(server), agent: false, insecureHTTPParser };
  const request = http.get(options, (response) => describe(response, resolve));
  request.on('error', (error) => resolve(`${error.code} ${error.reason}`));
  return promise.finally(() => (request.destroy(), server.close()));
}

(async () => {
  for (const [name, version, rest] of MESSAGES) {
    for (const read of [asRequest, asResponse]) {
      console.log(`${name} ${read.name}: ${await read(version, rest, false)} | ${await read(version, rest, true)}`);
    }
  }
})();
