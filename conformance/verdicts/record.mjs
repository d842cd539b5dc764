#!/usr/bin/env node
// Runs each file of node-test.txt under `node --test`, and writes whether it passed to node-test.expected.json.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const parts = fs.readFileSync(new URL('node-test.txt', import.meta.url), 'utf8').split('\n== ').slice(1);
/** @type {Map<string, string>} */
const files = new Map(parts.map((part) => [part.slice(0, part.indexOf('\n')), part.slice(part.indexOf('\n') + 1)]));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'verdicts-'));
/** @type {Record<string, boolean>} */
const passes = {};
for (const [name, code] of files) {
  if (name.startsWith('head.')) continue;
  fs.writeFileSync(path.join(folder, name), files.get(`head${path.extname(name)}`) + code);
  const { status, error } = spawnSync(process.execPath, ['--test', name], { cwd: folder, timeout: 20_000 });
  if (error) throw new Error(`${name} did not end`, { cause: error });
  passes[name] = status === 0;
}
fs.rmSync(folder, { recursive: true });
const recording = { reference: `node ${process.versions.node}`, passes };
fs.writeFileSync(new URL('node-test.expected.json', import.meta.url), `${JSON.stringify(recording, null, 2)}\n`);
