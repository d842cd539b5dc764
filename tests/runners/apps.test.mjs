// Follows docs/apps.md in a copy of its example.

import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { shell } from './shell.mjs';

const root = join(import.meta.dirname, '../..');

test('the guide to apps', (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'app-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const filter = (path) => !['node_modules', 'dist'].includes(basename(path));
  cpSync(join(root, 'examples/search-app'), folder, { recursive: true, filter });

  const blocks = readFileSync(join(root, 'docs/apps.md'), 'utf8').matchAll(/^```(\w+)\n(.*?)^```/gms);
  let printed = '';
  for (const [, language, text] of blocks) {
    if (language === 'json') assert.equal(text, readFileSync(join(folder, 'e2e/search.scenario.json'), 'utf8'));
    for (const line of language === 'json' ? [] : text.trim().split('\n')) {
      if (language === 'text') {
        assert.ok(printed.includes(line), `${line}\n${printed}`);
        continue;
      }
      const { status, stdout, stderr } = shell(line, folder);
      assert.equal(status, Number(/# exits with (\d)/.exec(line)?.[1] ?? 0), `${line}\n${stdout}${stderr}`);
      if (line.includes('--confirm')) assert.match(stdout, /Confirmed: in real Chromium/);
      if (line.startsWith('everytick test e2e')) assert.match(stdout, status ? /2 flaky/ : /2 passed/);
      printed = stdout;
    }
  }
});
