// Measures the delays that this machine gives a Node program, which are what the default bounds of a search stand for.
//
//     node bench/delays.mjs [BUSY]    BUSY processes compute beside it
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import http from 'node:http';
import net from 'node:net';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

const SECONDS_EACH = 4;
const QUANTILES = [0.5, 0.99, 0.999, 1];

/** @param {() => Promise<unknown>} work */
async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** @param {net.Server} server */
async function listen(server) {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { host: '127.0.0.1', port: /** @type {net.AddressInfo} */ (server.address()).port };
}

const listener = net.createServer();
const writer = net.connect({ ...(await listen(listener)), noDelay: true }).unref();
const [reader] = await once(listener, 'connection');
const site = await listen(http.createServer((_, response) => response.end('ok')));

/** The time from a write to the last poll that missed its data. That leaves out the reader's own lag. */
async function loopback() {
  await nextTurn();
  const arrival = { hasCome: false };
  reader.once('data', () => (arrival.hasCome = true));
  writer.write('x');
  const start = performance.now();
  for (let missed = 0; ; ) {
    const beforePoll = performance.now() - start;
    await nextTurn();
    if (arrival.hasCome) return missed;
    missed = beforePoll;
  }
}

async function smallTest() {
  const [response] = await once(http.get({ ...site, agent: false }), 'response');
  await once(response.resume(), 'end');
  for (let count = 0; count < 20; count++) await stat('.');
}

const measures = {
  'A timer is late by': async () => Math.max((await timed(() => sleep(1))) - 1, 0),
  'A `stat` takes': () => timed(() => stat('.')),
  'Data on loopback takes': loopback,
  'A request and 20 `stat` calls take': () => timed(smallTest),
};

const spin = `for (const end = Date.now() + ${(4 * SECONDS_EACH + 2) * 1000}; Date.now() < end; );`;
const busy = Array.from({ length: Number(process.argv[2] ?? 0) }, () => spawn(process.execPath, ['-e', spin]));
console.log('| In ms | Samples | Median | 99% | 99.9% | Most |\n|---|---|---|---|---|---|');
for (const [name, measure] of Object.entries(measures)) {
  const samples = [];
  for (const end = performance.now() + SECONDS_EACH * 1000; performance.now() < end; ) samples.push(await measure());
  samples.sort((one, other) => one - other);
  const cells = QUANTILES.map((share) => samples[Math.floor((samples.length - 1) * share)].toFixed(1));
  console.log(`| ${name} | ${samples.length} | ${cells.join(' | ')} |`);
}
for (const child of busy) child.kill();
reader.destroy();
