'use strict';
/** @import { Page, Step } from './types.js' */

/**
 * Starts Chromium, and gives a way to talk to it.
 * @param {number | undefined} port Of the scenario's server.
 * @param {(method: string, params: any, session: string) => void} onEvent
 */
function startChromium(port, onEvent) {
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
  // This script answers every request, across origins too, and no host can be reached but the scenario's server.
  const own = port ? `MAP localhost:80 localhost:${port}, MAP localhost localhost, ` : '';
  flags.push(
    `--host-resolver-rules=${own}MAP * ~NOTFOUND`,
    '--disable-background-networking',
    '--disable-web-security',
  );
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

/** Starts the scenario's server, and waits until it listens. @param {NonNullable<Page['server']>} server @param {number} port */
async function startServer({ file, cwd, args, env }, port) {
  const { once } = require('node:events');
  const inProject = (/** @type {string} */ path) => require('node:path').join(__dirname, '..', path);
  const child = require('node:child_process').spawn(process.execPath, [inProject(file), ...args], {
    cwd: inProject(cwd),
    env: { ...process.env, ...env },
    stdio: ['ignore', 2, 2],
  });
  process.on('exit', () => child.kill());
  child.on(
    'exit',
    (code) => (console.error(`the scenario's server has ended, with exit code ${code}`), (process.exitCode = 1)),
  );
  const connects = () =>
    once(require('node:net').connect(port, 'localhost').end(), 'connect').then(Boolean, () => false);
  while (child.exitCode === null && !(await connects())) await require('node:timers/promises').setTimeout(10);
}

/**
 * Plays responses and input in the failing order, or with `--usual` in the usual one. Prints the console.
 * @param {Page} page
 * @param {(send: Parameters<typeof import('./input.js')>[0]) => ReturnType<typeof import('./input.js')>} inputFor
 */
async function play(
  { url: route, root, viewport, responses, dialogs, server, gap, rest, mocha, usual, failing },
  inputFor,
) {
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
  /** Requests to the scenario's server and its answers, each as its step's words. @type {string[][]} */
  const exchanges = steps.flatMap((step) => ('input' in step && step.input[0].endsWith('Server') ? [step.input] : []));
  /** What lets each of those go on, once it has come. @type {Map<string, () => void>} */
  const held = new Map();
  /** By Chromium's id: the key and the number of each request that went to the server. @type {Map<string, string>} */
  const forwarded = new Map();
  const port = server ? (server.port ?? +exchanges[0]?.[3]) : undefined;
  const url = new URL(route, 'http://localhost').href;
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

  /** @param {string} name A step's first three words. @param {() => void} goOn */
  function hold(name, goOn) {
    if (exchanges.some((words) => words.slice(0, 3).join(' ') === name) && !held.has(name)) held.set(name, goOn);
    else goOn();
  }

  /** @param {any} paused */
  function onRequest({ requestId, request }) {
    if (forwarded.has(requestId))
      return hold(`fromServer ${forwarded.get(requestId)}`, () => send('Fetch.continueRequest', { requestId }));
    const key = `${request.method} ${request.url}`;
    const nth = (requests[key] ??= []).length + 1;
    const { status, headers, body } = responses[key]?.[nth - 1] ?? responses[key]?.at(-1) ?? readFile(request.url);
    if (server && !responses[key] && (status === 404 || request.method !== 'GET')) {
      const target = request.url.replace(/^\w+:\/\/(?!localhost)[^/]*/, 'http://localhost');
      requests[key].push(() => {});
      forwarded.set(requestId, `${key} ${nth}`);
      return hold(`toServer ${key} ${nth}`, () =>
        send('Fetch.continueRequest', { requestId, url: target, interceptResponse: true }),
      );
    }
    const responseHeaders = [...headers, ['cache-control', 'no-store']].map(([name, value]) => ({ name, value }));
    const reply = { requestId, responseCode: status, responseHeaders, body: Buffer.from(body).toString('base64') };
    const answer = () =>
      void (status
        ? send('Fetch.fulfillRequest', reply)
        : send('Fetch.failRequest', { requestId, errorReason: 'Failed' }));
    requests[key].push(answer);
    if (!unanswered.has(`${key} ${nth}`)) answer();
  }

  if (server && port) await startServer(server, port);
  const send = startChromium(port, (method, params, session) => {
    if (method === 'Fetch.requestPaused') onRequest(params);
    else if (method === 'Page.frameStartedLoading' && params.frameId === targetId) hasLoaded = false;
    else if (method === 'Page.frameStoppedLoading' && params.frameId === targetId) hasLoaded = true;
    else if (method === 'Page.javascriptDialogOpening') {
      const answer =
        !/confirm|prompt/.test(params.type) || ((dialogs.length > 1 ? dialogs.shift() : dialogs[0]) ?? true);
      const promptText = typeof answer === 'string' ? answer : params.defaultPrompt;
      send('Page.handleJavaScriptDialog', { accept: answer !== false, promptText }, session);
    } else if (method === 'Page.loadEventFired') hasLoaded = true;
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
  const input = inputFor(tell);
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
  tell('Page.navigate', { url });

  for (const [index, step] of steps.entries()) {
    const [action, ...given] = 'input' in step ? step.input : [];
    const exchange = action?.endsWith('Server') && [action, ...given.slice(0, 2)].join(' ');
    await until(() =>
      'answer' in step ? requests[step.answer]?.[step.nth - 1] : exchange ? held.has(exchange) : !action || hasLoaded,
    );
    // A page is given less time to come to rest than it had in the simulation.
    const pause = Math.min(step.at - (steps[index - 1]?.at ?? 0), action?.startsWith('check') ? 5000 : Infinity);
    await sleep(pause + (action === 'release' ? 0 : action === 'checkFinally' ? 400 : gap));
    try {
      if (exchange) (held.get(exchange) ?? (() => held.set(exchange, () => {})))();
      else if (action) await input[action](...given);
      else if ('frame' in step) await input.evaluate('$frame(false)');
      else if ('answer' in step && unanswered.delete(`${step.answer} ${step.nth}`))
        requests[step.answer]?.[step.nth - 1]?.();
    } catch (problem) {
      console.error(action === 'checkFinally' ? '"finally"' : 'input step', problem);
      process.exitCode = 1;
      if (action !== 'checkFinally') break;
    }
  }
  await sleep(gap);
  await input.evaluate('window.$frame?.(true)');
  await until(() => hasLoaded);
  await sleep(rest);
  send('Browser.close');
}

module.exports = play;
