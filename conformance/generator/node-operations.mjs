// Everything that schedules in Node. `program.mjs` has the notation.

// Printing takes a real Node milliseconds, so the lines wait until the end.
const FRAME = `const [crypto, dns, events, fs, http, net, stream, util, zlib, later, threads] = ['crypto', 'dns', 'events', 'fs', 'http', 'net', 'stream', 'util', 'zlib', 'timers/promises', 'worker_threads'].map((name) => process.getBuiltinModule(name));
const [lines, timers, immediates, seen] = [[], [], [], new Set()];
const log = (line) => void lines.push(line);
const isFirst = (number) => !seen.has(number) && seen.add(number);
const busy = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };
process.on('uncaughtException', (error) => log(\`uncaught \${error.message}\`));
process.on('unhandledRejection', (error) => log(\`unhandled \${error.message}\`));
process.on('rejectionHandled', () => log('handled late'));
process.on('exit', () => console.log(lines.join('\\n')));
PROGRAM`;

/** @type {import('./program.mjs').Kind[]} */
export const PROMISES = [
  [0, 'queueMicrotask(@)'],
  [0, 'Promise.resolve().then(@)'],
  [0, 'Promise.resolve().then(@).{then|finally}(@)'],
  [0, 'Promise.resolve().then(() => Promise.resolve()).then(@)'],
  [0, 'Promise.reject(new Error(#)).catch(@)'],
  [0, 'Promise.{all|race|any|allSettled}([Promise.resolve(), {1|Promise.resolve().then()}]).then(@)'],
  [0, '(async () => { await {null|Promise.resolve()}; (@)(); })()'],
  [0, '(async () => { await { then: (go) => go() }; (@)(); })()'],
  [0, '(async () => {1|Promise.resolve()})().then(@)'],
  [0, '(async () => { for await (const _ of (async function* () { yield 1; })()) (@)(); })().then(@)'],
  [0, 'new ReadableStream({ start: (source) => source.{close|enqueue}() }).getReader().read().then(@)'],
  [0, 'new WritableStream().getWriter().{write|close}().then(@)'],
  [0, 'Promise.reject(new Error(#))'],
  [0, 'throw new Error(#)'],
  [0, 'busy({2|6})'],
];

/** @type {import('./program.mjs').Host} */
export const NODE = {
  allowance: 6,
  frames: [
    ['js', FRAME],
    ['js', FRAME],
    ['mjs', FRAME],
  ],
  files: { 'data.txt': 'data' },
  kinds: [
    ...PROMISES,
    [0, 'process.nextTick(@)'],
    [0, 'process.nextTick(@)'],
    [0, 'immediates.push(setImmediate(@))'],
    [0, 'immediates.push(setImmediate(@))'],
    [0, 'setImmediate(@).unref()'],
    [0, 'later.{setImmediate|scheduler.yield}().then(@)'],
    [0, 'clearImmediate(immediates.at({0|1|-1}))'],
    [0, 'clearTimeout(timers.at({0|1|-1}))'],
    [0, 'timers.at({0|-1})?.{ref|unref}()'],
    [0, "if (isFirst(#)) process.once('beforeExit', @)"],
    [0, '{ const promise = Promise.reject(new Error(#)); {process.nextTick|setImmediate}(() => promise.catch(@)); }'],
    [0, "{ const emitter = new events(); events.once(emitter, 'go').then(@); emitter.emit('go'); }"],
    [0, 'util.callbackify(async () => {})(@)'],
    [0, "stream.Readable.from(['a']).on('{data|end|close}', @).resume()"],
    [0, "new stream.PassThrough().end('a').on('{data|finish|end}', @).on('close', @).resume()"],
    [0, "stream.pipeline(new stream.PassThrough().end('a'), new stream.PassThrough().resume(), @)"],
    [0, 'stream.finished(new stream.PassThrough().destroy(), @)'],
    [0, "net.createServer().listen(0).on('listening', function () { (this.close(@)); })"],
    [1, 'timers.push(setTimeout(@, {0|1|2|5}))'],
    [1, 'timers.push(setTimeout(@, {0|1|2|5}))'],
    [1, 'timers.push(setTimeout(@, {0|1|10}))'],
    [1, 'timers.push(setTimeout(@, {0|3|40}))'],
    [1, 'setTimeout(@, {1|5}).unref()'],
    [1, 'later.setTimeout({1|3}).then(@)'],
    [1, 'AbortSignal.timeout({1|3}).onabort = @; setTimeout(() => {}, 5)'],
    [1, 'if (isFirst(#)) timers.at({0|-1})?.refresh()'],
    [
      2,
      '{ let runs = 0; const interval = setInterval(() => { if (++runs === 2) clearInterval(interval); (@)(); }, {1|3}); }',
    ],
    [1, "fs.{stat|access|readdir}('.', @)"],
    [1, "fs.promises.{stat|access}('.').then(@)"],
    [1, "crypto.pbkdf2('', '', 1, 8, 'sha1', @)"],
    [1, 'crypto.randomBytes(4, @)'],
    [1, "dns.lookup('{localhost|127.0.0.1}', @)"],
    [2, "fs.readFile('{data.txt|missing}', @)"],
    [2, "fs.promises.readFile('data.txt').then(@)"],
    [2, "fs.createReadStream('data.txt').on('{open|data|end|close}', @).resume()"],
    [2, "zlib.{gzip|deflate}('a', @)"],
    [
      1,
      "{ const { port1, port2 } = new MessageChannel(); port1.postMessage(1); port2.once('message', () => { port2.close(); (@)(); }); }",
    ],
    [
      1,
      "{ const { port1, port2 } = new MessageChannel(); port1.close(); {port1|port2}.on('close', @).on('message', () => {}); }",
    ],
    [
      3,
      "net.createServer(function (socket) { this.close(); socket.end(); }).listen(0, function () { net.connect(this.address().port, '127.0.0.1').on('{connect|end}', @).on('close', @).resume(); })",
    ],
    [
      4,
      "http.createServer(function (_, response) { this.close(); response.end(); }).listen(0, function () { http.get({ host: '127.0.0.1', port: this.address().port, agent: false }, (response) => response.on('end', @).resume()); })",
    ],
    [
      4,
      "new threads.Worker('require(`worker_threads`).parentPort.postMessage(1)', { eval: true, execArgv: [] }).on('{online|message|exit}', @)",
    ],
  ],
};
