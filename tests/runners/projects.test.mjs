// Runs `everytick test` in each project of this folder, and checks what its `expect.txt` says:
//
//   expect: passed | flaky | failed | cannot_run   the worst verdict
//   flaky: REGEX     the flaky tests are exactly those whose names match; so too `failed:`, `skipped:` and `cannot_run:`
//   passing: N       this many tests pass
//   says: REGEX      the report's text matches; `never:` is the opposite
//   flags: ...       more flags
//   alias: jest=jest29 jest=jest   the project is run once with each of these packages under the name of its runner
//
// Each Replay command must fail, and no file of the project may change.

import assert from 'node:assert/strict';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { shell } from './shell.mjs';

const RUNNERS = import.meta.dirname;
const VERDICTS = ['failed', 'cannot_run', 'flaky', 'passed'];

const contents = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => !name.includes('node_modules') && statSync(join(folder, name)).isFile())
    .map((name) => [name, readFileSync(join(folder, name), 'utf8')]);

function copy(t, name, alias) {
  const outer = mkdtempSync(join(tmpdir(), 'runners-'));
  t.after(() => rmSync(outer, { recursive: true }));
  symlinkSync(join(RUNNERS, 'node_modules'), join(outer, 'node_modules'));
  const folder = join(outer, name);
  cpSync(join(RUNNERS, name), folder, { recursive: true });
  if (alias) {
    const [runner, installed] = alias.split('=');
    mkdirSync(join(folder, 'node_modules'), { recursive: true });
    symlinkSync(join(RUNNERS, 'node_modules', installed), join(folder, 'node_modules', runner));
  }
  return folder;
}

function check(folder, wants) {
  const before = contents(folder);
  const ran = shell(`everytick test --report ../report.json ${wants.flags ?? ''}`, folder);
  const text = ran.stderr + ran.stdout;
  assert.ok(existsSync(join(folder, '../report.json')), text);
  const { tests } = JSON.parse(readFileSync(join(folder, '../report.json'), 'utf8'));
  const namesOf = (isMeant) => tests.filter(isMeant).map(({ name }) => name);
  const worst = VERDICTS.find((each) => tests.some(({ verdict }) => verdict === each));
  assert.deepEqual([worst, ran.status === 0], [wants.expect, wants.expect === 'passed'], text);
  for (const kind of ['flaky', 'failed', 'skipped', 'cannot_run'].filter((each) => wants[each])) {
    const expected = namesOf(({ name }) => RegExp(wants[kind]).test(name));
    assert.deepEqual([namesOf(({ verdict }) => verdict === kind), expected.length > 0], [expected, true], text);
  }
  if (wants.passing) assert.equal(namesOf(({ verdict }) => verdict === 'passed').length, Number(wants.passing), text);
  if (wants.says) assert.match(text, RegExp(wants.says, 's'));
  if (wants.never) assert.doesNotMatch(text, RegExp(wants.never, 's'));
  const flaky = tests.filter(({ verdict }) => verdict === 'flaky');
  for (const line of [
    ...flaky.map(({ failure }) => failure.replay),
    ...flaky.slice(0, 1).map(({ failure }) => failure.trace),
  ]) {
    const { status, stderr } = shell(line, folder);
    assert.ok(status === 1 && stderr.includes('the test fails') && !stderr.includes('WARNING'), `${line}\n${stderr}`);
  }
  assert.deepEqual(contents(folder), before);
}

for (const name of readdirSync(RUNNERS).filter((each) => existsSync(join(RUNNERS, each, 'expect.txt')))) {
  const lines = readFileSync(join(RUNNERS, name, 'expect.txt'), 'utf8').matchAll(/^(\w+): (.*)$/gm);
  const wants = Object.fromEntries([...lines].map((line) => line.slice(1)));
  for (const alias of wants.alias?.split(' ') ?? [''])
    test(`${name} ${alias}`.trim(), (t) => check(copy(t, name, alias), wants));
}
