import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { BINARY, SCRATCH, launch, openTab } from './rig.mjs';

const server = spawn(BINARY, ['play'], {
  cwd: SCRATCH,
  env: { ...process.env, SECRET: 'hush' },
  stdio: ['ignore', 'pipe', 'ignore'],
});
const address = new URL(`${await once(server.stdout, 'data')}`.trim());
const browser = await launch();
after(() => (server.kill(), browser.close()));

async function ask(target, headers, order) {
  const request = http.request(new URL(target, address), { method: order ? 'POST' : 'GET', headers });
  const [response] = await once(
    request.end(order && JSON.stringify({ isPage: false, scenario: '', explores: false, ...order })),
    'response',
  );
  return { status: response.statusCode, body: await text(response) };
}
const traceOf = async (code) => JSON.parse((await ask(`/run${address.search}`, {}, { code })).body).trace;

test('code is edited, run and explored, and a lesson opens', async () => {
  const tab = await openTab(browser, address.href);
  await tab.click('.CodeMirror');
  await tab.keyboard.press('Control+a');
  await tab.keyboard.insertText("setTimeout(() => console.log('late')); setImmediate(() => console.log('soon'))");
  await tab.click('.run');
  await tab.waitForSelector('.code >> text=soon');
  await tab.keyboard.press('End');
  assert.deepEqual(await tab.locator('.output').allTextContents(), ['late', 'soon']);
  await tab.click('.explore');
  assert.match(await tab.textContent('nav'), /Complete: 2 outcomes/);
  await tab.selectOption('[aria-label=Lesson]', 'A worker computes');
  await tab.waitForSelector('.lanes >> text=worker 1');
  assert.deepEqual(tab.problems, []);
});

test('a request with no token, a foreign origin or a foreign host is refused', async () => {
  const [order, run] = [{ code: '' }, `/run${address.search}`];
  const answers = [
    ask('/', {}),
    ask('/run', {}, order),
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

test('pasted code reaches neither the disk, the environment nor the network', async () => {
  const secret = path.join(SCRATCH, 'secret.txt');
  fs.writeFileSync(secret, 'hush');
  const { texts } = await traceOf(`const fs = require('fs');
    console.log(fs.readdirSync('/'), fs.existsSync(${JSON.stringify(secret)}), process.env.SECRET);
    require('net').connect(${address.port}, '127.0.0.1').on('error', (error) => console.log(error.code));`);
  assert.ok(texts.includes("[ 'playground' ] false undefined\n") && texts.includes('ECONNREFUSED\n'), texts.join());
});

test('pasted code runs under limits of time and memory', async () => {
  // The first loop takes real time and almost no virtual time, so the playground's own limit ends it on any machine.
  const [endless, greedy] = await Promise.all(
    ['for (;;) "y".repeat(1e5).indexOf("x");', 'for (const all = []; ; ) all.push(new Uint8Array(1e7));'].map(traceOf),
  );
  assert.match(endless.ending, /interrupted/);
  assert.match(greedy.ending, /128 MiB/);
});
