// How the playground keeps and shares a visitor's programs.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { deflateSync } from 'node:zlib';
import { eventually, inEachBrowser } from './browsers.mjs';
import { choose, code, isSettled, output, paste, run, runPasted, steps, type, visit } from './playground.mjs';
import { startPlayground } from './rig.mjs';

const { address } = await startPlayground();
const linkTo = (fields) => `${address.origin}/#program=${deflateSync(JSON.stringify(fields)).toString('base64url')}`;

inEachBrowser((check) => {
  check('no text is lost to a reload, another lesson, a paste, Restore or another tab', async (tab) => {
    await visit(tab, address);
    const lesson = await code(tab);
    await type(tab, '// a');
    await tab.reload();
    await isSettled(tab);
    assert.equal(await code(tab), `${lesson}// a`);
    await choose(tab, 'Tasks');
    await paste(tab, "console.log('pasted over a lesson')");
    await choose(tab, 'The call stack (edited)');
    assert.equal(await code(tab), `${lesson}// a`);
    await tab.hit('.restore');
    assert.equal(await code(tab), lesson);
    await choose(tab, 'function boil');
    assert.equal(await code(tab), `${lesson}// a`);
    await choose(tab, 'pasted over a lesson');

    const other = await tab.another();
    await visit(other, address.origin);
    await type(other, ';');
    await eventually(async () => assert.equal(await code(tab), "console.log('pasted over a lesson');"));
  });

  check('a link carries a program and its clicks as text, and runs nothing', async (tab) => {
    await visit(tab, address);
    await choose(tab, 'Clicks and listeners');
    await type(tab, '<b>é</b>');
    const [text, clicks] = [await code(tab), await steps(tab)];
    await tab.hit('.share');
    await tab.waitForSelector('dialog[open]');
    await tab.assertUsable();
    const link = await tab.$eval('.link', (field) => field.value);
    assert.doesNotMatch(`${link} ${tab.url()}`, /token/);

    await tab.evaluate('for (const key of Object.keys(localStorage)) if (!/token/.test(key)) delete localStorage[key]');
    const guest = await tab.another();
    await guest.goto(link);
    await guest.shows('.idle', /came in a link/);
    assert.deepEqual([await code(guest), await steps(guest)], [text, clicks]);

    const markup = '<img src="x" onerror="window.hit = 1"><script>window.hit = 1; console.log("ran")</script>';
    await guest.evaluate(
      (own) => (location.href = own),
      linkTo({ format: 1, code: markup, isPage: true, scenario: '' }),
    );
    await guest.shows('.programs option:checked', /^<img src="x"/);
    await guest.reload();
    await isSettled(guest);
    assert.deepEqual([await code(guest), await guest.$('.viewer')], [markup, null]);
    await run(guest);
    assert.deepEqual(await output(guest), ['ran']);
    assert.deepEqual([await guest.evaluate('window.hit'), await guest.$('img')], [undefined, null]);

    for (const [bad, reason] of [
      [link.slice(0, -9), /cut short/],
      [linkTo({ format: 2 }), /Upgrade/],
      [linkTo({ format: 1, code: ' '.repeat(3e6), isPage: false, scenario: '' }), /2 MiB/],
    ]) {
      await guest.evaluate((own) => (location.href = own), bad);
      await guest.shows('.warning', reason);
    }
    assert.equal(await code(guest), markup);
  });

  check('the viewer downloads as one file', async (tab, downloads) => {
    await visit(tab, address);
    await runPasted(tab, "console.log('</script>$&')");
    await tab.hit('.share');
    await tab.hit('dialog[open] .download');
    const file = path.join(downloads, 'trace.html');
    await eventually(() => assert.match(fs.readFileSync(file, 'utf8'), /main\.js';<\/script>\n$/));
    const reader = await tab.another();
    await reader.goto(`file://${file}`);
    await reader.waitForSelector('.viewer');
    assert.deepEqual(await output(reader), ['</script>$&']);
    fs.rmSync(file);
  });

  check(
    'programs outlast the server, and a page that lacks the new token says what to do',
    async (tab) => {
      const first = await startPlayground();
      await visit(tab, first.address);
      await paste(tab, "console.log('still here')");
      first.server.ref();
      first.server.kill();
      await once(first.server, 'exit');
      await run(tab);
      assert.match(await tab.text('.refusal'), /has stopped/);
      const second = await startPlayground(first.address.port);
      await run(tab);
      assert.match(await tab.text('.refusal'), /Open the address/);
      await visit(tab, second.address);
      await run(tab);
      assert.deepEqual(await output(tab), ['still here']);
    },
    [1440],
  );
});
