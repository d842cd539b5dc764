// about: Each step of a web stream takes a set number of microtasks.
// order: fixed
const LAST_TICK = 70;
async function count(name, scenario) {
  await new Promise((resolve) => setTimeout(resolve));
  const notes = [];
  let tick = 0;
  let spun;
  const spin = () => (++tick < LAST_TICK ? queueMicrotask(spin) : spun());
  const spinning = new Promise((resolve) => (spun = resolve));
  queueMicrotask(spin);
  const note = (label) => void notes.push(`${label}@${tick < LAST_TICK ? tick : 'later'}`);
  const watch = (label, promise) => promise.then(() => note(label), () => note(`${label}!`));
  await Promise.all([spinning, ...scenario(note, watch)]);
  console.log(`${name}: ${notes.join(' ')}`);
}
const filled = (...chunks) => new ReadableStream({ start(c) { chunks.forEach((chunk) => c.enqueue(chunk)); c.close(); } });
const pulled = (note, total = 2) => {
  let next = 0;
  return new ReadableStream({ pull(c) { note('pull'); if (next < total) c.enqueue(next++); else c.close(); }, cancel: () => note('cancel') });
};
const sink = (note, strategy) =>
  new WritableStream({ write: (chunk) => note(`w${chunk}`), close: () => note('close'), abort: () => note('abort') }, strategy);
const drain = async (stream, note) => {
  const reader = stream.getReader();
  while (!(await reader.read()).done) note('chunk');
  note('end');
};
const bytes = (...values) => new Uint8Array(values);
const broken = () => new ReadableStream({ pull(c) { c.error(new Error('broken')); } });

const scenarios = {
  read: (note) => [drain(pulled(note), note)],
  'async source': (note) => [drain(new ReadableStream({ async start() {}, async pull(c) { note('pull'); c.enqueue(1); c.close(); } }), note)],
  'async pulls': (note) => { let n = 0; return [drain(new ReadableStream({ async pull(c) { note('pull'); if (n++ < 2) c.enqueue(1); else c.close(); } }, { highWaterMark: 5 }), note)]; },
  cancel(note, watch) { const reader = pulled(note).getReader(); return [watch('closed', reader.closed), watch('read', reader.read()), watch('cancelled', reader.cancel())]; },
  'async cancel': (note, watch) => [watch('cancelled', new ReadableStream({ async cancel() {} }).cancel())],
  'for await': (note, watch) => [watch('done', (async () => { for await (const n of filled(1, 2, 3)) note(n); })())],
  'for await, pulled': (note, watch) => [watch('done', (async () => { for await (const n of pulled(note, 3)) note(n); })())],
  break: (note, watch) => [watch('done', (async () => { for await (const n of pulled(note)) break; })())],
  'nexts at once'(note, watch) { const it = filled(1, 2).values(); return [1, 2, 3, 4].map((n) => watch(n, it.next())); },
  'iteration fails': (note, watch) => [watch('done', (async () => { for await (const n of broken()); })())],
  tee: (note) => pulled(note).tee().map((branch, index) => drain(branch, (label) => note(label + index))),
  'byte tee': (note) => new ReadableStream({ type: 'bytes', pull(c) { note('pull'); c.enqueue(bytes(1)); c.close(); } }).tee().map((branch, index) => drain(branch, (label) => note(label + index))),
  byob(note, watch) { const reader = new ReadableStream({ type: 'bytes', pull(c) { note('pull'); c.byobRequest.respond(1); } }).getReader({ mode: 'byob' }); return [1, 2].map((n) => watch(n, reader.read(bytes(0)))); },
  write(note, watch) { const writer = sink(note).getWriter(); return [watch(1, writer.write(1)), watch(2, writer.write(2)), watch('ready', writer.ready), watch('closing', writer.close()), watch('closed', writer.closed)]; },
  'async sink'(note, watch) { const writer = new WritableStream({ async start() {}, async write() { note('w'); }, async close() {} }).getWriter(); return [watch(1, writer.write(1)), watch(2, writer.write(2)), watch('closing', writer.close())]; },
  abort(note, watch) { const writer = sink(note).getWriter(); return [watch(1, writer.write(1)), watch('aborted', writer.abort()), watch('closed', writer.closed)]; },
  'pipe, filled': (note, watch) => [watch('done', filled(1, 2, 3).pipeTo(sink(note)))],
  'pipe, pulled': (note, watch) => [watch('done', pulled(note, 3).pipeTo(sink(note)))],
  'pipe, roomy': (note, watch) => [watch('done', pulled(note, 3).pipeTo(sink(note, { highWaterMark: 9 })))],
  'pipe, filled and roomy': (note, watch) => [watch('done', filled(1, 2, 3).pipeTo(sink(note, { highWaterMark: 9 })))],
  'pipe, empty': (note, watch) => [watch('done', filled().pipeTo(sink(note)))],
  'pipe, left open': (note, watch) => [watch('done', filled(1).pipeTo(sink(note), { preventClose: true }))],
  'pipe, source fails': (note, watch) => [watch('done', broken().pipeTo(sink(note)))],
  'pipe, sink fails': (note, watch) => [watch('done', pulled(note, 9).pipeTo(new WritableStream({ write() { throw new Error('full'); } })))],
  'pipe, aborted': (note, watch) => [watch('done', pulled(note).pipeTo(sink(note), { signal: AbortSignal.abort() }))],
  transform(note, watch) {
    const { readable, writable } = new TransformStream({ transform(chunk, c) { note('transform'); c.enqueue(chunk); }, flush: () => note('flush') });
    const writer = writable.getWriter();
    return [watch(1, writer.write(1)), watch(2, writer.write(2)), watch('closing', writer.close()), drain(readable, note)];
  },
  'async transform'(note, watch) {
    const { readable, writable } = new TransformStream({ async start() {}, async transform(chunk, c) { note('transform'); c.enqueue(chunk); }, async flush() {} }, undefined, { highWaterMark: 4 });
    const writer = writable.getWriter();
    return [watch(1, writer.write(1)), watch(2, writer.write(2)), watch('closing', writer.close()), drain(readable, note)];
  },
  'transform, cancelled'(note, watch) { const { readable, writable } = new TransformStream(); return [watch('cancelled', readable.cancel()), watch('closed', writable.getWriter().closed)]; },
  through: (note) => [drain(filled(1, 2).pipeThrough(new TransformStream()), note)],
  decoder: (note) => [drain(filled(bytes(97), bytes(98)).pipeThrough(new TextDecoderStream()), note)],
  encoder: (note) => [drain(filled('a', 'b').pipeThrough(new TextEncoderStream()), note)],
  body: (note) => [drain(new Response('abc').body, note)],
  blob: (note) => [drain(new Blob(['abc']).stream(), note)],
  'text of a stream': (note, watch) => [watch('text', new Response(filled(bytes(97), bytes(98))).text())],
  'text of a broken stream': (note, watch) => [watch('text', new Response(broken()).text())],
  from: (note) => [drain(ReadableStream.from([1, 2]), note)],
  'from a generator': (note) => [drain(ReadableStream.from((async function* () { yield 1; yield {}; })()), note)],
};
(async () => { for (const [name, scenario] of Object.entries(scenarios)) await count(name, scenario); })();
