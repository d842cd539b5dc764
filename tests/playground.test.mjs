// Running and exploring programs in the playground.
import assert from 'node:assert/strict';
import { eventually, inEachBrowser } from './browsers.mjs';
import { choose, code, isSettled, output, paste, run, runPasted, steps, visit } from './playground.mjs';
import { startPlayground } from './rig.mjs';

const { address } = await startPlayground();
const ENDLESS = "console.log('begun');\nsetTimeout(() => {});\nwhile (true) {}";
/** It makes few calls, so it lasts for the playground's whole limit of real time, however fast the machine. */
const SLOW = ENDLESS.replace(/\{\}$/, "'y'.repeat(1e5).indexOf('x');");

/** Clicks an element of the drawn page, with the mouse. */
async function clickDrawn(tab, selector) {
  const locate = (frame, own) => {
    frame.scrollIntoView({ block: 'center' });
    const [outer, inner] = [frame, frame.contentDocument.querySelector(own)].map((each) =>
      each.getBoundingClientRect(),
    );
    return [outer.x + inner.x + inner.width / 2, outer.y + inner.y + inner.height / 2];
  };
  await tab.mouse.click(...(await eventually(() => tab.$eval('.painted iframe', locate, selector))));
  await isSettled(tab);
}

inEachBrowser((check) => {
  check('Run is in sight, and the first file that a program opens is found', async (tab) => {
    await visit(tab, address);
    const { x, y, width } = await (await tab.$('.run')).boundingBox();
    assert.ok(x >= 0 && x + width <= tab.viewport().width && y < 100);
    await runPasted(tab, "console.log(require('fs').readFileSync(__filename, 'utf8').slice(0, 7))");
    assert.deepEqual(await output(tab), ['console']);
  });

  check('a syntax error, an exception and a wrong selector show at once, where they are', async (tab) => {
    const faultyLine = (parent) => tab.text(`.editor div:has(> .faulty-line) ${parent}`);
    await visit(tab, address);
    await runPasted(tab, "console.log('one');\nlet let = 2;\nconsole.log('three');");
    assert.match(await tab.text('.problems'), /^app\.js:2 SyntaxError/);
    assert.deepEqual([await faultyLine('pre'), await tab.text('.line.faulty')], ['let let = 2;', 'let let = 2;']);
    assert.match(await faultyLine('.fault'), /^SyntaxError/);
    await tab.assertUsable();

    await runPasted(
      tab,
      "<p id=here>\n<script>\nsetTimeout(() => {\n  document.querySelector('#gone').remove();\n}, 500);\n</script>",
    );
    assert.match(await tab.text('.problems'), /^page\.html:4 Uncaught TypeError/);
    assert.match(await faultyLine('pre'), /#gone/);

    await runPasted(tab, '<p>Press it.</p>\n<button onclick="nope()">Go</button>');
    await output(tab);
    await clickDrawn(tab, 'button');
    assert.match(await tab.text('.problems'), /^page\.html:2 Uncaught ReferenceError/);
    assert.match(await faultyLine('pre'), /nope/);

    await choose(tab, 'Which queue goes first');
    await tab.hit('summary');
    await tab.$eval('.scenario textarea', (area) => {
      area.focus();
      area.setSelectionRange(area.value.indexOf('other'), area.value.indexOf('other'));
    });
    await tab.keyboard.type('an');
    await run(tab);
    assert.match(await tab.text('.input-steps .fails'), /^click #another/);
    assert.match(await tab.text('.scenario .fault'), /no element matches '#another'/);
    assert.match(await tab.text('.problems'), /no element matches '#another'/);
  });

  check("a pasted page loses the lesson's clicks, and a click on it adds one at the moment shown", async (tab) => {
    await visit(tab, address);
    await choose(tab, 'Which queue goes first');
    await runPasted(
      tab,
      `<button>A</button><button>B</button><script>
      onclick = ({ target }) => console.log(target.textContent, Math.floor(performance.now()));
      setTimeout(() => console.log('early'), 100);
      setTimeout(() => console.log('late'), 300);
      </script>`,
    );
    assert.deepEqual([await steps(tab), await tab.text('.problems')], [[], '']);
    await output(tab);
    await clickDrawn(tab, 'button + button');
    assert.deepEqual(await output(tab), ['early', 'late', 'B 301']);
    await tab.press('Home');
    await tab.stepUntil('ArrowDown', '.job.lit', 'timeout page.html:3');
    await clickDrawn(tab, 'button');
    assert.deepEqual(await tab.texts('[data-queue=input] .job'), ['click page.html:2']);
    assert.deepEqual(await output(tab), ['early', 'A 101', 'late', 'B 301']);
    assert.equal((await steps(tab)).length, 2);
    await run(tab, '.input-steps button');
    assert.deepEqual(await output(tab), ['early', 'late', 'B 301']);
  });

  check('Stop shows the run so far, a new Run ends the old, and the editor keeps the focus', async (tab) => {
    await visit(tab, address);
    await paste(tab, SLOW);
    await tab.hit('.run');
    await tab.shows('.status', /Running… \d+ s/);
    await run(tab, '.stop');
    assert.match(await tab.text('.problems'), /app\.js:3.*you pressed Stop/);
    assert.deepEqual(await output(tab), ['begun']);

    const ended = tab.waitForResponse((response) => response.status() === 409);
    await tab.hit('.run');
    await tab.hit('.CodeMirror');
    await tab.press('Control+End', 'Shift+Home', 'Backspace', 'Control+Enter');
    await Promise.all([ended, isSettled(tab)]);
    assert.equal(await tab.text('.problems'), '');
    await tab.keyboard.type('setImmediate(() => console.log(1))');
    await tab.press('Control+Shift+Enter');
    await tab.waitForSelector('.races');
    await tab.keyboard.type(';');
    await eventually(async () => assert.match(await code(tab), /\nsetImmediate\(\(\) => console\.log\(1\)\);$/));
  });

  check('Explore lists outcomes by what they print, and opens on two that differ', async (tab) => {
    await visit(tab, address);
    await choose(tab, 'One program, two orders');
    await run(tab, '.explore');
    assert.deepEqual(await tab.texts('.outcome b'), ['Default run: passes', 'Outcome 2: passes']);
    assert.deepEqual(await tab.texts('.outcome samp'), [
      'script',
      'timeout',
      'immediate',
      'script',
      'immediate',
      'timeout',
    ]);
    assert.deepEqual(await tab.texts('.differs'), ['timeout', 'immediate']);
    assert.deepEqual(await tab.texts('.job.lit'), ['timeout app.js:1', 'immediate app.js:2']);
    await tab.hit('.outcome', 'Default run');
    assert.deepEqual(await tab.texts('.viewer h1'), ['Default run']);
  });

  check('exploring an endless loop gives no verdict, and the trace so far', async (tab) => {
    await visit(tab, address);
    await paste(tab, ENDLESS);
    await tab.hit('.explore');
    await tab.shows('.status, .verdict', /Exploring… \d+ s|did not end/);
    await run(tab, '.stop');
    assert.deepEqual([await tab.texts('.outcome b'), await tab.$('.passes')], [['Default run: no verdict'], null]);
    assert.deepEqual([await tab.texts('.output'), await tab.text('.line.origin')], [['begun'], 'while (true) {}']);
    await tab.assertUsable();
  });

  const flagless = [
    ["document.title = 'in Node, --kept'", /choose Browser beside Run/],
    ["<script>require('node:fs')</script>", /choose Node beside Run/],
    [`<script>fetch('${address.origin}/').catch(console.log)</script>`, /Answer it in the scenario/],
    ['<script src="missing.js"></script>', /Check its path, or listen/],
    ['(function deeper() { deeper(); })()', /The stack has passed/],
    ['(function again() { queueMicrotask(again); })()', /starved/],
    ['<script>setInterval(() => {}, 1000)</script>', /Stop it once its work is done\./],
    ["new Date().toLocaleString('yo')", /only for these languages/],
    ['for (const all = []; ; ) all.push(new Uint8Array(1e7));', /128 MiB/],
  ];
  check(
    'no message names a flag, and what a program prints is left alone',
    async (tab) => {
      await visit(tab, address);
      for (const [program, message] of flagless) {
        await runPasted(tab, program);
        await output(tab);
        const said = await tab.text('.problems, .why, .findings, .console, .fault');
        assert.match(said, message);
        assert.doesNotMatch(said, /--(?!kept)[a-z]/);
      }
      await runPasted(tab, "console.log('Done. Use --force to go on.')");
      assert.deepEqual(await output(tab), ['Done. Use --force to go on.']);
    },
    [1440],
  );
});
