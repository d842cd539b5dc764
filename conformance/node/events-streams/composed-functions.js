// about: what a function in compose or Duplex.from throws, returns or leaves unread is the outcome of the whole
// order: fixed
const { Duplex, PassThrough, Readable, Writable, compose } = require('stream');
const { finished, pipeline } = require('stream/promises');

const numbers = () => Readable.from([1, 2, 3, 4]);
async function* same(source) {
  yield* source;
}
async function* throwing(source) {
  for await (const n of source) {
    if (n === 3) throw new Error('boom');
    yield n;
  }
}
async function* leaving(source) {
  for await (const n of source) return yield n;
}
async function refusing(source) {
  for await (const _ of source) throw new Error('refused');
}
const sink = () => new Writable({ objectMode: true, write: (_chunk, _encoding, done) => done() });

const cases = {
  first: () => compose(numbers(), throwing, same).toArray(),
  last: () => compose(numbers(), same, throwing).toArray(),
  'in a pipeline': () => pipeline(numbers(), compose(same, throwing), sink()),
  'from in a pipeline': () => pipeline(numbers(), Duplex.from(throwing), sink()),
  'leaves early': () => numbers().compose(leaving).toArray(),
  'sink throws': () => pipeline(numbers(), Duplex.from(refusing)),
  'composed sink throws': () => finished(compose(same, refusing).end(1)),
  'sink returns early': () => pipeline(numbers(), Duplex.from(async () => {})),
  'sink returns a value': () => pipeline(numbers(), Duplex.from(async (source) => Array.fromAsync(source))),
  'sink reads all': () => pipeline(numbers(), Duplex.from(async (source) => void (await Array.fromAsync(source)))),
  'source fails': () => compose(Readable.from(throwing([1, 3])), same).toArray(),
  'stream is gone': () => compose(numbers(), new PassThrough({ objectMode: true }).destroy(), same).toArray(),
  destroyed: () => finished(compose(same, same).destroy(new Error('stop'))),
  whole: () => compose(numbers(), same, same).toArray(),
};
(async () => {
  for (const [name, run] of Object.entries(cases)) {
    const late = new Promise((resolve) => setTimeout(resolve, 500, 'never').unref());
    const keep = setTimeout(() => {}, 1000);
    console.log(name, await Promise.race([Promise.try(run).catch((error) => error.code ?? error.message), late]));
    clearTimeout(keep);
  }
})();
