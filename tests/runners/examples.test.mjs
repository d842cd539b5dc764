// Installs each example project, finds its flake, and checks that its patch mends it.

import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { shell } from './shell.mjs';

const EXAMPLES = [
  ['jest-project', 'titles keep their order', /Swap: .*src\/notes\.js:8/, ['.babelrc', '{ "plugins": ["absent"] }']],
  [
    'vitest-react',
    'lists what was found',
    /Swap: .*test\/SearchBox\.test\.tsx:\d+/,
    [
      'vitest.config.ts',
      "export default { resolve: { alias: { '../src/SearchBox': './absent' } }, test: { environment: 'jsdom', globals: true } };",
    ],
  ],
];

for (const [name, flake, blame, breakingConfig] of EXAMPLES) {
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
    assert.match(run('everytick test --confirm --report report.json', 1), blame);
    const { tests } = JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'));
    const others = tests.filter(({ verdict }) => verdict !== 'passed');
    assert.deepEqual(
      others.map((each) => [each.name, each.verdict, each.confirmed]),
      [[flake, 'flaky', true]],
    );
    run(others[0].failure.replay, 1);

    // Only a transform or a resolver reads this, so the side process has to show that a kept verdict is stale.
    const [file, text] = breakingConfig;
    writeFileSync(join(folder, file), text);
    assert.match(run('everytick test', 1), /FAILS in every order/);
    rmSync(join(folder, file));

    run('git apply fix.patch', 0);
    run('npm test', 0);
    run('everytick test --require-complete', 0);
  });
}
