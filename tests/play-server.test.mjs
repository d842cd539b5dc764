// The playground's server, without a browser.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { saved, startPlayground } from './rig.mjs';

const { address } = await startPlayground();
const run = `/run${address.search}`;
/** It takes real time and almost no virtual time, so only the playground's own limit ends it, on any machine. */
const ENDLESS = 'console.log("begun"); for (;;) "y".repeat(1e5).indexOf("x");';
let tabs = 0;

async function ask(target, headers, order) {
  const request = http.request(new URL(target, address), { method: order ? 'POST' : 'GET', headers });
  const [response] = await once(
    request.end(order && JSON.stringify({ isPage: false, scenario: '', explores: false, ...order })),
    'response',
  );
  return { status: response.statusCode, body: await text(response) };
}
const contentOf = async (order) => JSON.parse((await ask(`${run}&tab=${++tabs}`, {}, order)).body);
const traceOf = async (code) => (await contentOf({ code })).trace;

test('a run with no token, a foreign origin or a foreign host is refused', async () => {
  const order = { code: '' };
  const answers = [
    ask('/run', {}, order),
    ask('/stop', {}, order),
    ask(`/run?token=${'0'.repeat(32)}`, {}, order),
    ask(run, { origin: 'http://example.com' }, order),
    ask(run, { origin: 'null' }, order),
    ask(address.search, { host: `example.com:${address.port}` }),
    ask(run, { origin: address.origin }, order),
  ];
  assert.deepEqual(
    (await Promise.all(answers)).map(({ status }) => status),
    [403, 403, 403, 403, 403, 403, 200],
  );
});

test('connections that come at once are all answered, though the client would keep each open', async () => {
  const agent = new http.Agent({ keepAlive: true });
  const open = async () => {
    const [response] = await once(http.get(address, { agent, signal: AbortSignal.timeout(20_000) }), 'response');
    return (await text(response)).length > 0;
  };
  assert.ok((await Promise.all(Array.from({ length: 30 }, open))).every(Boolean));
  agent.destroy();
});

test('the page opens without the token, and does not hold it', async () => {
  const { status, body } = await ask('/', {});
  assert.deepEqual([status, body.includes(address.searchParams.get('token'))], [200, false]);
});

test('pasted code reaches neither the disk, the environment nor the network', async () => {
  const { texts } = await traceOf(`const fs = require('fs');
    console.log(fs.readdirSync('/'), fs.existsSync(${JSON.stringify(saved('secret.txt', 'hush'))}), process.env.SECRET);
    require('net').connect(${address.port}, '127.0.0.1').on('error', (error) => console.log(error.code));`);
  const printed = ["[ 'dev', 'playground' ] false undefined\n", 'ECONNREFUSED\n'];
  assert.ok(
    printed.every((line) => texts.includes(line)),
    texts.join(),
  );
});

test('a run has limits of time and memory, and a search of an endless program has no verdict', async () => {
  const [{ races }, greedy] = await Promise.all([
    contentOf({ code: ENDLESS, explores: true }),
    traceOf('for (const all = []; ; ) all.push(new Uint8Array(1e7));'),
  ]);
  assert.match(races.usual.ending, /limit of 10 real seconds/);
  assert.deepEqual(
    races.outcomes.map(({ verdict, printed }) => [verdict, printed.lines]),
    [['none', ['begun']]],
  );
  assert.match(greedy.ending, /128 MiB/);
});

test("a tab's later request ends its earlier run, whichever arrives first, and leaves other tabs alone", async () => {
  const send = (path, tab, number, code = '') =>
    ask(`${path}${address.search}&tab=${tab}&number=${number}`, {}, { code });
  const [old, other] = [send('/run', 1001, 1, ENDLESS), send('/run', 1002, 1, ENDLESS)];
  assert.equal((await send('/run', 1001, 3)).status, 200);
  assert.equal((await old).status, 409);
  assert.equal((await send('/run', 1001, 2, ENDLESS)).status, 409);
  await send('/stop', 1002, 2);
  assert.match(JSON.parse((await other).body).trace.ending, /interrupted/);
});
