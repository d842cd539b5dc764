// about: Streams, bodies and forms give these results, and refuse misuse in these words.
// order: fixed
async function show(name, action) {
  try {
    const result = await action();
    console.log(`${name}: ${typeof result === 'object' ? JSON.stringify(result) : result}`);
  } catch (error) {
    console.log(`${name}: ${error.name} ${typeof error.code === 'string' ? `${error.code} ` : ''}${error.message}`);
  }
}
const locked = (stream) => ((stream.getReader ?? stream.getWriter).call(stream), stream);
const released = (holder) => (holder.releaseLock(), holder);
const controlled = (action) => { let controller; new ReadableStream({ start: (c) => void (controller = c) }); return action(controller); };
const bytes = (text) => new TextEncoder().encode(text);
const filled = (...chunks) => new ReadableStream({ start(c) { chunks.forEach((chunk) => c.enqueue(chunk)); c.close(); } });
const post = (init) => new Request('http://localhost/', { method: 'POST', ...init });
const cases = {
  'second reader': () => locked(new ReadableStream()).getReader(),
  'cancel locked': () => locked(new ReadableStream()).cancel(),
  'tee locked': () => locked(new ReadableStream()).tee(),
  'iterate locked': () => locked(new ReadableStream()).values(),
  'pipe locked': () => locked(new ReadableStream()).pipeTo(new WritableStream()),
  'pipe to locked': () => new ReadableStream().pipeTo(locked(new WritableStream())),
  'pipe locked through': () => locked(new ReadableStream()).pipeThrough(new TransformStream()),
  'read released': () => released(new ReadableStream().getReader()).read(),
  'closed released': () => released(new ReadableStream().getReader()).closed,
  'release while reading'() { const reader = new ReadableStream().getReader(); const read = reader.read(); reader.releaseLock(); return read; },
  'enqueue closed': () => controlled((c) => (c.close(), c.enqueue(1))),
  'enqueue errored': () => controlled((c) => (c.error(), c.enqueue(1))),
  'close twice': () => controlled((c) => (c.close(), c.close())),
  'close errored': () => controlled((c) => (c.error(), c.close())),
  'second writer': () => locked(new WritableStream()).getWriter(),
  'abort locked': () => locked(new WritableStream()).abort(),
  'write closing'() { const writer = new WritableStream().getWriter(); writer.close(); return writer.write(1); },
  async 'write closed'() { const writer = new WritableStream().getWriter(); await writer.close(); return writer.write(1); },
  'write released': () => released(new WritableStream().getWriter()).write(1),
  async 'transformer hears of cancel'() { let heard = false; await new TransformStream({ cancel: () => void (heard = true) }).readable.cancel(); return heard; },
  'has from': () => 'from' in ReadableStream,
  'result keys': async () => Object.keys(await filled(1).getReader().read()),
  'body is one stream'() { const response = new Response('a'); return response.body === response.body; },
  'locked body'() { const response = new Response('a'); locked(response.body); return response.text(); },
  async 'body after text'() { const response = new Response('a'); await response.text(); return [response.bodyUsed, response.body.locked]; },
  async 'cancelled body'() { const response = new Response('a'); await response.body.cancel(); return response.bodyUsed; },
  async 'clone of a stream'() { const response = new Response(filled(bytes('a'), bytes('b'))); return [await response.clone().text(), await response.text()]; },
  'clone swaps the stream'() { const response = new Response('a'); const { body } = response; response.clone(); return [body === response.body, body.locked]; },
  'clone used'() { const response = new Response('a'); response.text(); return response.clone(); },
  'clone used request'() { const request = post({ body: 'a' }); request.text(); return request.clone(); },
  'locked stream as body': () => new Response(locked(filled())),
  'locked stream as request body': () => post({ body: locked(filled()), duplex: 'half' }),
  'text chunks': () => new Response(filled('a')).text(),
  'failing stream': () => new Response(new ReadableStream({ pull() { throw new RangeError('broken'); } })).text(),
  'no duplex': () => post({ body: filled() }),
  'streamed request': () => post({ body: filled(bytes('up')), duplex: 'half' }).text(),
  async 'request taken over'() { const first = post({ body: 'a' }); const second = new Request(first); return [first.bodyUsed, await second.text()]; },
  'request used twice'() { const first = post({ body: 'a' }); new Request(first); return new Request(first); },
  'bad option': () => post({ redirect: 'maybe' }),
  async 'byob from a blob'() { const { value } = await new Blob(['abc']).stream().getReader({ mode: 'byob' }).read(new Uint8Array(2)); return [...value]; },
  async 'split characters'() { const all = bytes('né€'); let text = ''; for await (const part of filled(...[...all].map((byte) => new Uint8Array([byte]))).pipeThrough(new TextDecoderStream())) text += `${part}|`; return text; },
  'split surrogates': () => new Response(filled('\ud83d', '\ude00').pipeThrough(new TextEncoderStream())).text(),
  async 'form as bytes'() {
    const form = new FormData();
    form.append('a"\nb', 'one\ntwo');
    form.append('file', new Blob(['x'], { type: 'text/x' }));
    form.set('named', new File(['y'], 'old.txt'), 'né.txt');
    const response = new Response(form);
    const boundary = response.headers.get('content-type').split('boundary=')[1];
    const back = [...(await response.clone().formData())].map(([name, value]) => [name, value.name ?? value, value.type, value.size]);
    return [(await response.text()).replaceAll(boundary, 'B'), back];
  },
  'encoded form': async () => [...(await new Response(new URLSearchParams('a=1&a=+2')).formData())],
  'not a form': () => new Response('a').formData(),
  'broken form': () => new Response('a', { headers: { 'content-type': 'multipart/form-data; boundary=x' } }).formData(),
  'form edits'() { const form = new FormData(); for (const n of [1, 2]) for (const name of 'ab') form.append(name, n); form.set('a', 3); form.delete('c'); return [[...form], form.getAll('b'), form.get('c')]; },
};
(async () => { for (const [name, action] of Object.entries(cases)) await show(name, action); })();
