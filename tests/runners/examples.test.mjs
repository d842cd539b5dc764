// Installs each example project, finds its flake, and checks that its patch mends it.

import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { shell } from './shell.mjs';

const EXAMPLES = [
  ['jest-project', 'titles keep their order', /Swap: .*src\/notes\.js:8/],
  ['vitest-react', 'lists what was found', /Swap: .*test\/SearchBox\.test\.tsx:\d+/],
];

for (const [name, flake, blame] of EXAMPLES) {
  test(name, (t) => {
    const folder = mkdtempSync(join(tmpdir(), 'example-'));
    t.after(() => rmSync(folder, { recursive: true }));
    const filter = (path) => basename(path) !== 'node_modules';
    cpSync(join(import.meta.dirname, '../../examples', name), folder, { recursive: true, filter });
    function run(line, expected) {
      const { status, stdout, stderr } = shell(line, folder);
      assert.equal(status, expected, `${line}\n${stdout}${stderr}`);
      return stdout;
    }

    run('npm ci', 0);
    assert.match(run('everytick test --report report.json', 1), blame);
    const { tests } = JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'));
    const others = tests.filter(({ verdict }) => verdict !== 'passed');
    assert.deepEqual(
      others.map((each) => [each.name, each.verdict]),
      [[flake, 'flaky']],
    );
    run(others[0].failure.replay, 1);

    run('git apply fix.patch', 0);
    run('npm test', 0);
    run('everytick test --require-complete', 0);
  });
}
