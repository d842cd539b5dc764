#!/usr/bin/env node
// Times Node's rarer modules beside Node, on a small and a large input, and prints a table of docs/measurements.md.
import { EVERYTICK, inTurns, time } from './timing.mjs';

/** @type {[name: string, unit: string, small: number, large: number][]} */
const WORK = [
  ['child_process', 'children', 1, 30],
  ['fs.watch', 'events', 10, 3000],
  ['https', 'handshakes', 1, 200],
  ['http2', 'requests', 10, 2000],
  ['dgram', 'datagrams', 10, 10_000],
  ['signatures', 'with P-256', 1, 500],
  ['ciphers', 'KiB', 1, 100_000],
  ['Brotli', 'lines', 10, 30_000],
  ['Zstandard', 'lines', 10, 300_000],
  ['WebAssembly', 'iterations', 1000, 100_000_000],
  ['v8.serialize', 'objects', 10, 30_000],
  ['createHook', 'awaits', 10, 50_000],
  ['URLPattern', 'matches', 10, 10_000],
];

for (const [name, unit, ...counts] of WORK) {
  const cells = [name];
  for (const count of counts) {
    const sides = [EVERYTICK, process.execPath].map(
      (program) => () => time([program, 'module-work.js', name, `${count}`]),
    );
    const [own, peer] = await inTurns(sides, 3);
    cells.push(`${count.toLocaleString('en')} ${unit}`, `${Math.round(own.cpu)}, ${Math.round(peer.cpu)}`);
  }
  console.log(`| ${cells.join(' | ')} |`);
}
