// about: Compiling takes a task, and instantiating a compiled module or refusing an argument does not
// order: fixed
const { bytes, imports } = require('./res/machine.js');

async function step(label, promise) {
  let [ticks, isSettled] = [0, false];
  const outcome = promise.then((value) => value, (error) => error.name).finally(() => (isSettled = true));
  for (; !isSettled && ticks < 20; ticks++) await null;
  console.log(label, ticks, await outcome.then((value) => (value.module ? Object.keys(value) : `${value}`)));
  return outcome;
}

(async () => {
  const compiled = await step('compile', WebAssembly.compile(bytes));
  await step('module', WebAssembly.instantiate(compiled, imports()));
  await step('bytes', WebAssembly.instantiate(bytes, imports()));
  await step('no imports', WebAssembly.instantiate(compiled));
  await step('no bytes', WebAssembly.compile(1));
  await step('bad bytes', WebAssembly.compile(bytes.subarray(0, 99)));
  const response = (type, status) => new Response(bytes, { status, headers: { 'content-type': type } });
  for (const source of [response('application/wasm'), response('text/plain'), response('application/wasm', 404), 1]) {
    console.log(await WebAssembly.instantiateStreaming(source, imports()).then(Object.keys, (error) => [error.name, error.code, error.message.split(' Received')[0]]));
  }
})();
