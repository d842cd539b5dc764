// Takes the whole course, and holds each lesson against what real Node or Chromium printed for it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { WIDTHS, inEachBrowser } from './browsers.mjs';
import { choose, code, isSettled, output, run, visit } from './playground.mjs';
import { ROOT, startPlayground } from './rig.mjs';

const read = (...names) => fs.readFileSync(path.join(ROOT, 'crates/playground', ...names), 'utf8');
const { LESSONS } = await import(`data:text/javascript,${encodeURIComponent(read('page/course.js'))}`);
const { address } = await startPlayground();

test('each program of lessons/ is in the course', () => {
  const programs = fs
    .readdirSync(path.join(ROOT, 'crates/playground/lessons'))
    .filter((name) => /\.(js|html)$/.test(name));
  assert.deepEqual(LESSONS.map(({ file }) => file).sort(), programs.sort());
});

inEachBrowser((check) => {
  check(
    'every lesson asks before it shows, and prints what was recorded, with the widths in turn',
    async (tab) => {
      await visit(tab, address);
      for (const [index, { file, title, questions }] of LESSONS.entries()) {
        await tab.resize(WIDTHS[index % WIDTHS.length]);
        await tab.shows('.lesson h2', new RegExp(`^${title}$`));
        await isSettled(tab);
        assert.doesNotMatch(await code(tab), /about:|order:/);
        const { observed } = JSON.parse(read('lessons', file.replace(/\.\w+$/, '.expected.json')));
        assert.equal(observed.length, 1, `${file} has more than one right answer`);
        const [{ stdout }] = observed;
        for (const { after } of questions) {
          const asked = stdout.indexOf(after) + 1;
          assert.deepEqual(await output(tab), stdout.slice(0, asked), file);
          await tab.hit('.option', stdout[asked]);
          await tab.shows('.question', /^Right/);
        }
        assert.deepEqual(await output(tab), stdout, file);
        assert.deepEqual(await tab.texts('.problems .problem'), [], file);
        if (index < LESSONS.length - 1) await tab.hit('.next', 'Next lesson');
      }
      assert.equal((await tab.texts('.programs option')).filter((title) => title.endsWith('✓')).length, LESSONS.length);
    },
    WIDTHS.slice(0, 1),
  );

  check('a wrong answer is put right, and the questions can be skipped', async (tab) => {
    await visit(tab, address);
    await choose(tab, 'Which queue goes first');
    await tab.hit('.moment');
    await tab.shows('.why', /What runs next\?/);
    assert.equal(await tab.$('.findings:not([hidden])'), null);
    await tab.assertUsable();
    await tab.hit('.option', 'timer');
    await tab.shows('.question', /^Not quite\. It is microtask\./);
    await tab.hit('.next');
    await tab.shows('.question', /Question 2 of 2/);
    await tab.hit('.skip');
    assert.equal((await output(tab)).at(-1), 'timer');
  });

  const explored = {
    'Which queue goes first': /[2-9] outcomes/,
    'Node: the phases': /^Complete: 1 outcome in/,
    'One program, two orders': /^Complete: 2 outcomes in/,
    'A first race': /^Complete: 2 outcomes, 1 failing/,
    'Mending the race': /^Complete: 1 outcome in/,
  };
  check(
    'Explore finds what the lessons say it does',
    async (tab) => {
      await visit(tab, address);
      for (const [title, verdict] of Object.entries(explored)) {
        await choose(tab, title);
        await run(tab, '.explore');
        assert.match(await tab.text('.verdict'), verdict);
        if (title === 'Which queue goes first') {
          assert.deepEqual(await tab.texts('.job.lit'), ['click page.html:4', 'timeout page.html:7']);
        }
      }
    },
    WIDTHS.slice(-1),
  );
});
