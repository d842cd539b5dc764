// about: the callbacks of end(), finish and close of a response, however it is ended or destroyed
// order: fixed
const http = require('http');
const { Readable, Writable, pipeline } = require('stream');

const ways = {
  plain: (response, note) => response.end('a', note('callback')),
  twice: (response, note) => response.end('a').end(note('second')),
  'after finish': (response, note) => response.end('a').on('finish', () => response.end(note('late'))),
  'destroyed first': (response, note) => response.destroy().end('a', note('callback')),
  'destroyed after, with an error': (response, note) => response.end('a', note('callback')).destroy(new Error('x')),
  'no body': (response, note) => response.end(note('callback')),
  'empty reason by property': (response) => Object.assign(response, { statusMessage: '' }).end(),
  'source fails': (response, note) => pipeline(new Readable({ read() { this.destroy(new Error('x')); } }), response, note('pipeline')),
};
async function exchange(name, handle, options, use) {
  const log = [];
  const note = (what) => (error) => log.push(`${what}(${error?.code ?? error?.message ?? error})`);
  const { promise, resolve } = Promise.withResolvers();
  const server = http.createServer(options, (request, response) => {
    response.on('finish', () => log.push(`finish ${response.writableFinished}`)).on('error', note('error'));
    response.on('close', () => setImmediate(resolve, log.push(`close ${response.writableFinished}`)));
    handle(response, note, request);
    log.push(`returned ${response.writableFinished}`);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const seen = await new Promise((resolve) => {
    const request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (reply) =>
      use ? use(reply, resolve) : resolve(reply.on('error', () => {}).resume().statusMessage),
    );
    request.on('error', (error) => resolve(error.code));
  });
  await promise;
  server.close();
  console.log(`${name}: ${log.join(', ')} | ${seen}`);
}
(async () => {
  for (const [name, handle] of Object.entries(ways)) await exchange(name, handle, {});
  const raw = (reply, done) => done(reply.resume().rawHeaders.slice(0, 6).join());
  const lists = (response) => response.setHeader('a', [1, 2]).setHeader('b', [1, 2]).end();
  await exchange('unique', lists, { uniqueHeaders: ['A'] }, raw);
  const bodied = (response, note) => {
    for (const verb of ['write', 'end']) {
      try {
        (response.headersSent ? response : response.writeHead(204))[verb]('a');
      } catch (error) {
        note(verb)(error);
      }
    }
    response.end();
  };
  await exchange('no body allowed', bodied, { rejectNonStandardBodyWrites: true });
  const empty = (response, note, request) => {
    request.on('end', note('end')).on('close', note('request close'));
    note('state')(`${request.readableEnded} ${request.destroyed}`);
    response.end();
  };
  await exchange('empty requests', empty, { optimizeEmptyRequests: true });
  const refuse = (reply, done) => {
    const sink = new Writable({ write: (_chunk, _encoding, callback) => callback(new Error('full')) });
    pipeline(reply, sink, (error) => done(`${error.message} ${reply.req.aborted}`));
  };
  await exchange('client stops reading', (response) => response.write('a'), {}, refuse);
})();
