// A slice of the generated programs, against what the real runtimes printed for them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { HOSTS, generate, render } from '../conformance/generator/program.mjs';
import { save } from '../conformance/generator/runtimes.mjs';
import { searchFor } from '../conformance/generator/search.mjs';

for (const [name, host] of Object.entries(HOSTS)) {
  test(`each output recorded for a generated ${name} program is an explored outcome`, () => {
    const recorded = JSON.parse(
      fs.readFileSync(new URL(`../conformance/generator/${name}.recorded.json`, import.meta.url)),
    );
    for (const [file, text] of Object.entries(host.files)) save(file, text);
    for (const [seed, lines] of Object.entries(recorded)) {
      const program = generate(host, Number(seed));
      const { isFound, verdict } = searchFor(save(`case.${program.extension}`, render(program)), lines);
      assert.ok(isFound, `seed ${seed}: ${verdict}`);
    }
  });
}
