#!/usr/bin/env node
// Shows how time and memory grow with ten times the work. An argument picks the rows whose names hold it.
import fs from 'node:fs';
import path from 'node:path';
import { SCRATCH } from '../tests/rig.mjs';
import { EVERYTICK, inTurns, time } from './timing.mjs';

const SOCKETS = `const net = require('net');
let left = COUNT;
const server = net.createServer((socket) => socket.pipe(socket)).listen(0, () => {
  for (let n = 0; n < COUNT; n++) net.connect(server.address().port, '127.0.0.1').end('a').resume().on('close', () => --left || server.close());
});`;
const NODES = `<body><script>
for (let n = 0; n < COUNT; n++) document.body.appendChild(document.createElement('p')).textContent = n;
document.querySelectorAll('p').forEach((each) => each.classList.add('a'));
document.body.offsetHeight;
for (const each of [...document.body.children]) each.remove();
</script>`;
const RANGES = `<body><script>
const ranges = [];
for (let n = 0; n < COUNT; n++) {
  const line = document.body.appendChild(document.createElement('p'));
  line.append('text');
  ranges[n] = new Range();
  ranges[n].selectNodeContents(line.firstChild);
  if (n % 2) line.remove();
}
</script>`;
const DEEP = "<body><script>document.body.innerHTML = '<div>'.repeat(COUNT);</script>";
const COUNTING = '<p id=shown></p><script>for (let n = 0; n < COUNT; n++) shown.innerHTML = n;</script>';
const TIMERS = 'for (let n = 0; n < COUNT; n++) setTimeout(() => {}, n % 5000);';
const RACE = "for (let n = 0; n < 12; n++) require('fs').stat('.', () => {});";

/** @type {[name: string, count: number, words: string[], file: string, text: string][]} */
const WORK = [
  ['Timers in Node', 100_000, ['run'], 'app.js', TIMERS],
  ['Timers in a page', 50_000, ['run'], 'page.html', `<script>${TIMERS}</script>`],
  ['DOM nodes', 20_000, ['run'], 'page.html', NODES],
  ['Live ranges', 10_000, ['run'], 'page.html', RANGES],
  ['Levels of HTML', 10_000, ['run'], 'page.html', DEEP],
  ['Numbers assigned to `innerHTML`', 100_000, ['run'], 'page.html', COUNTING],
  ['Sockets', 1000, ['run'], 'app.js', SOCKETS],
  ['Explored runs', 100_000, ['explore', '--runs', 'COUNT'], 'app.js', RACE],
  ['Traced jobs', 20_000, ['trace', '--unfold'], 'app.js', 'for (let n = 0; n < COUNT; n++) setImmediate(() => {});'],
];

console.log('| Work | Count | Cost | At ten times that | Growth in time |\n|---|---|---|---|---|');
for (const [name, count, words, file, text] of WORK.filter(([own]) => own.includes(process.argv[2] ?? ''))) {
  /** @param {number} size */
  const measure = (size) => {
    fs.writeFileSync(path.join(SCRATCH, file), text.replaceAll('COUNT', `${size}`));
    return time([EVERYTICK, ...words.map((word) => word.replace('COUNT', `${size}`)), path.join(SCRATCH, file)]);
  };
  const [small, large] = await inTurns(
    [() => measure(count), () => measure(10 * count)],
    words[0] === 'explore' ? 1 : 5,
  );
  const costs = [small, large].map(
    ({ cpu, memory }) => `${Math.round(cpu).toLocaleString('en')} ms, ${Math.round(memory)} MiB`,
  );
  console.log(`| ${[name, count.toLocaleString('en'), ...costs, (large.cpu / small.cpu).toFixed(1)].join(' | ')} |`);
}
