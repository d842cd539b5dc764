'use strict';
/** @import { Page, Step } from './types.js' */

/** Starts Chromium, and gives a way to talk to it. @param {(method: string, params: any, session: string) => void} onEvent */
function startChromium(onEvent) {
  const { spawn, spawnSync } = require('node:child_process');
  const { mkdtempSync, rmSync } = require('node:fs');
  const names = [
    'chromium',
    'chromium-browser',
    'google-chrome',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  ];
  const program = process.env.CHROMIUM ?? names.find((name) => spawnSync(name, ['--version']).status === 0);
  if (!program) throw new Error('there is no Chromium on the PATH. Install it, or name it in CHROMIUM');
  const profile = mkdtempSync(`${require('node:os').tmpdir()}/chromium-`);
  const flags = [
    '--headless',
    '--remote-debugging-pipe',
    `--user-data-dir=${profile}`,
    '--no-first-run',
    '--disable-gpu',
  ];
  // This script answers every request, across origins too, and no host can be reached.
  flags.push('--host-resolver-rules=MAP * ~NOTFOUND', '--disable-background-networking', '--disable-web-security');
  if (process.getuid?.() === 0) flags.push('--no-sandbox');
  const child = spawn(program, flags, { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
  child.on('exit', () => (rmSync(profile, { recursive: true, force: true, maxRetries: 5 }), process.exit()));
  const [, , , input, output] = /** @type {any[]} */ (child.stdio);
  /** @type {((result: any) => void)[]} */
  const waiting = [];
  let unread = '';
  output.setEncoding('utf8').on('data', (/** @type {string} */ text) => {
    const messages = (unread + text).split('\0');
    unread = messages.pop() ?? '';
    for (const { id, result, method, params, sessionId } of messages.map((each) => JSON.parse(each))) {
      if (method) onEvent(method, params, sessionId);
      else waiting[id - 1](result);
    }
  });
  /** @type {(method: string, params?: object, sessionId?: string) => Promise<any>} */
  const send = (method, params, sessionId) =>
    new Promise((done) => input.write(`${JSON.stringify({ id: waiting.push(done), method, params, sessionId })}\0`));
  return send;
}

/** A user's hands. Input is not awaited, so it can come while the page is busy. @param {(method: string, params: object) => Promise<any>} send */
function inputOf(send) {
  const CODES = { Backspace: 8, Tab: 9, Enter: 13, Escape: 27, End: 35, Home: 36, Delete: 46 };
  const ARROWS = ['ArrowLeft', 'ArrowUp', 'ArrowRight', 'ArrowDown'];
  const MODIFIERS = ['Alt', 'Control', 'Meta', 'Shift'];
  let [point, held] = [{ x: 0, y: 0 }, {}];
  /** @param {string} type @param {object} [more] */
  const mouse = (type, more) => void send('Input.dispatchMouseEvent', { type, ...point, ...held, ...more });
  /** @param {string} expression */
  const evaluate = async (expression) =>
    (await send('Runtime.evaluate', { expression, returnByValue: true })).result.value;
  /** @param {string} selector */
  async function aim(selector) {
    const middle = `(it => (it.scrollIntoViewIfNeeded(), it = it.getBoundingClientRect(), it.width ? { x: it.x + it.width / 2, y: it.y + it.height / 2 } : null))`;
    point = (await evaluate(`${middle}(document.querySelector(${JSON.stringify(selector)}))`)) ?? point;
  }
  /** @type {Record<string, (...given: string[]) => unknown>} */
  const input = {
    evaluate,
    pressOn: (selector) => aim(selector).then(() => input.pressButton('left')),
    moveTo: (selector) => aim(selector).then(() => mouse('mouseMoved')),
    pressButton(which) {
      held = { button: which === 'right' ? 'right' : 'left', clickCount: which === 'second' ? 2 : 1 };
      mouse('mousePressed');
    },
    release: () => (mouse('mouseReleased'), (held = {})),
    typeKey: (key) => input.pressKeys(key === '\n' ? 'Enter' : key),
    pressKeys(keys) {
      const [key, ...others] = keys.split(/\+(?=.)/).reverse();
      const modifiers = others.reduce((bits, name) => bits | (1 << MODIFIERS.indexOf(name)), 0);
      const text = key === 'Enter' ? '\r' : [...key].length === 1 && modifiers % 8 === 0 ? key : undefined;
      const letter = /^[a-z\d ]$/i.test(key) ? key.toUpperCase().charCodeAt(0) : 0;
      const windowsVirtualKeyCode =
        Reflect.get(CODES, key) ?? (ARROWS.includes(key) ? 37 + ARROWS.indexOf(key) : letter);
      for (const type of ['keyDown', 'keyUp'])
        send('Input.dispatchKeyEvent', { type, key, text, modifiers, windowsVirtualKeyCode });
    },
    resize: (width, height) =>
      send('Emulation.setDeviceMetricsOverride', {
        width: +width,
        height: +height,
        deviceScaleFactor: 1,
        mobile: false,
      }),
    turnWheel: async (x, y) =>
      mouse('mouseWheel', await evaluate(`({ deltaX: ${x} - scrollX, deltaY: ${y} - scrollY })`)),
  };
  return input;
}

/** Plays responses and input in the failing order, or with `--usual` in the usual one. Prints the console. @param {Page} page */
async function play({ url, root, viewport, responses, gap, rest, mocha, usual, failing }) {
  const { readFileSync } = require('node:fs');
  const { extname, join } = require('node:path');
  const { setTimeout: sleep } = require('node:timers/promises');
  const TYPES = {
    '.html': 'text/html',
    '.js': 'text/javascript',
    '.mjs': 'text/javascript',
    '.css': 'text/css',
    '.svg': 'image/svg+xml',
    '.json': 'application/json',
    '.wasm': 'application/wasm',
  };
  const steps = process.argv.includes('--usual') ? usual : failing;
  /** By method and URL: for each request so far, what answers it. @type {Record<string, (() => void)[]>} */
  const requests = {};
  const unanswered = new Set(steps.flatMap((step) => ('answer' in step ? [`${step.answer} ${step.nth}`] : [])));
  let hasLoaded = false;

  /** @param {string} address */
  function readFile(address) {
    try {
      const { origin, pathname } = new URL(address);
      const name = join('/', decodeURIComponent(pathname).replace(/\/$/, '/index.html'));
      const body = readFileSync(join(__dirname, '..', root, origin === new URL(url).origin ? name : '\0'));
      return {
        status: 200,
        headers: [['content-type', `${Reflect.get(TYPES, extname(name)) ?? 'text/plain'}; charset=utf-8`]],
        body,
      };
    } catch {
      return { status: 404, headers: [], body: '' };
    }
  }

  /** @param {any} paused */
  function onRequest({ requestId, request }) {
    const key = `${request.method} ${request.url}`;
    const nth = (requests[key] ??= []).length + 1;
    const { status, headers, body } = responses[key]?.[nth - 1] ?? responses[key]?.at(-1) ?? readFile(request.url);
    const responseHeaders = [...headers, ['cache-control', 'no-store']].map(([name, value]) => ({ name, value }));
    const reply = { requestId, responseCode: status, responseHeaders, body: Buffer.from(body).toString('base64') };
    const answer = () =>
      void (status
        ? send('Fetch.fulfillRequest', reply)
        : send('Fetch.failRequest', { requestId, errorReason: 'Failed' }));
    requests[key].push(answer);
    if (!unanswered.has(`${key} ${nth}`)) answer();
  }

  const send = startChromium((method, params) => {
    if (method === 'Fetch.requestPaused') onRequest(params);
    else if (method === 'Page.loadEventFired') hasLoaded = true;
    else if (method === 'Target.attachedToTarget' && params.waitingForDebugger) {
      for (const command of ['Runtime.enable', 'Runtime.runIfWaitingForDebugger']) send(command, {}, params.sessionId);
    } else if (method === 'Runtime.consoleAPICalled') {
      console.log(params.args.map((/** @type {any} */ each) => each.description ?? String(each.value)).join(' '));
    } else if (method === 'Runtime.exceptionThrown') {
      const { text, exception } = params.exceptionDetails;
      console.error(text, exception?.description ?? exception?.value ?? '');
      process.exitCode = 1;
    }
  });
  /** @param {() => unknown} holds */
  async function until(holds) {
    for (const end = Date.now() + 2000; !holds() && Date.now() < end;) await sleep(1);
  }

  await send('Fetch.enable');
  const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
  const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
  /** @param {string} method @param {object} [params] */
  const tell = (method, params) => send(method, params, sessionId);
  const input = inputOf(tell);
  await Promise.all([tell('Page.enable'), tell('Runtime.enable'), input.resize(...viewport.map(String))]);
  await tell('Emulation.setFocusEmulationEnabled', { enabled: true });
  await tell('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true });
  const holdFrames = `{ const real = requestAnimationFrame, held = []; let isFree;
    requestAnimationFrame = (callback) => isFree ? real(callback) : held.push(callback);
    window.$frame = (frees) => { isFree = frees; held.splice(0).forEach((callback) => real(callback)); }; }`;
  const runMocha = `mocha.setup({ ui: 'bdd', reporter: function (runner) { runner.on('fail', (_, error) => setTimeout(() => { throw error; })); } });
    { const run = mocha.grep(RegExp(${JSON.stringify(mocha?.grep)})).run.bind(mocha); addEventListener('load', () => run()); }`;
  const scripts = [
    steps.some((step) => 'frame' in step) && holdFrames,
    mocha && `${readFileSync(join(__dirname, '..', mocha.file))};${runMocha}`,
  ];
  for (const source of scripts.filter(Boolean)) await tell('Page.addScriptToEvaluateOnNewDocument', { source });
  hasLoaded = false;
  await tell('Page.navigate', { url });

  for (const [index, step] of steps.entries()) {
    await until(() => ('answer' in step ? requests[step.answer]?.[step.nth - 1] : !('input' in step) || hasLoaded));
    const isRelease = 'input' in step && step.input[0] === 'release';
    await sleep(step.at - (steps[index - 1]?.at ?? 0) + (isRelease ? 0 : gap));
    if ('input' in step) await input[step.input[0]](...step.input.slice(1));
    else if ('frame' in step) await input.evaluate('$frame(false)');
    else if (unanswered.delete(`${step.answer} ${step.nth}`)) requests[step.answer]?.[step.nth - 1]?.();
  }
  await sleep(gap);
  await input.evaluate('window.$frame?.(true)');
  await until(() => hasLoaded);
  await sleep(rest);
  send('Browser.close');
}

module.exports = play;
