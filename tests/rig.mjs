// Drives the debug build of everytick.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const BINARY =
  process.env.EVERYTICK ?? path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', 'debug/everytick');
export const SCRATCH = fs.mkdtempSync(path.join(os.tmpdir(), 'everytick-'));
process.on('exit', () => fs.rmSync(SCRATCH, { recursive: true }));

// What the tests start inherits these, so that its output is the same on any machine.
Object.assign(process.env, { TZ: 'UTC', LC_ALL: 'C' });

let files = 0;

/** Runs `everytick VERB FLAG FILE …` in `examples`, and gives the path of the file. */
export function written(verb, flag, ...words) {
  const file = path.join(SCRATCH, `${++files}.${flag === '--html' ? 'html' : 'json'}`);
  const { stderr, error } = spawnSync(BINARY, [verb, flag, file, ...words], {
    cwd: path.join(ROOT, 'examples'),
    encoding: 'utf8',
  });
  if (!fs.existsSync(file)) throw error ?? new Error(stderr);
  return file;
}

export const viewerOf = (verb, ...words) => `file://${written(verb, '--html', ...words)}`;
export const pageExample = (name) => ['--scenario', `${name}.scenario.json`, `${name}.html`];

/** Writes a file in the scratch folder, and gives its path. */
export function saved(name, text) {
  fs.writeFileSync(path.join(SCRATCH, name), text);
  return path.join(SCRATCH, name);
}

/** Starts `everytick play`, which ends with this process. */
export async function startPlayground(port = 0) {
  const options = { cwd: SCRATCH, env: { ...process.env, SECRET: 'hush' }, stdio: ['ignore', 'pipe', 'ignore'] };
  const server = spawn(BINARY, ['play', '--port', port], options);
  const address = new URL(`${await once(server.stdout, 'data')}`.trim());
  server.stdout.destroy();
  server.unref();
  process.on('exit', () => server.kill());
  return { server, address };
}
