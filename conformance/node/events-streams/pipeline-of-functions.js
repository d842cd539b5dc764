// about: A pipeline takes generators and a last function, whose value it resolves to; a failure or an abort stops every stage.
// order: fixed
const { PassThrough, Writable } = require('node:stream');
const { pipeline } = require('node:stream/promises');
async function* upper(source, { signal }) {
  signal.addEventListener('abort', () => console.log('stage told to stop'));
  for await (const chunk of source) yield `${chunk}`.toUpperCase();
}
async function join(source) {
  let text = '';
  for await (const chunk of source) text += chunk;
  return text;
}
const watched = () => new PassThrough().on('close', () => console.log('middle closed'));
(async () => {
  console.log(await pipeline(['a', 'b'], watched(), upper, join));
  const full = new Writable({ write: (chunk, _, done) => done(new Error('disk full')) });
  await pipeline(['a', 'b'], upper, watched(), full).catch((error) => console.log(error.message));
  const controller = new AbortController();
  setImmediate(() => controller.abort());
  await pipeline(watched(), upper, join, { signal: controller.signal }).catch((error) => console.log(error.name));
  await pipeline(() => 5, join).catch((error) => console.log(error.code, error.message));
})();
