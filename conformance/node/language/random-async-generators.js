// about: Seeded random async generators, given random requests, do everything in a set microtask.
// order: fixed
process.on('unhandledRejection', () => {});

let seed = 7;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (choices) => choices[below(choices.length)];

let tick, events;
const note = (what) => events.push(`${tick}:${what}`);
const show = (value) => (value instanceof Error ? value.name : JSON.stringify(value));

const values = [
  () => 1,
  () => Promise.resolve(2),
  () => Promise.reject(3),
  () => Promise.resolve(4).then().then(),
  () => ({ then: (resolve) => (note('then'), resolve(5)) }),
];

function source(isAsync, value, methods) {
  let steps = 0;
  const method = (name, isDone) => () => {
    note(name);
    const result = { done: isDone(), value: isAsync ? 6 : values[value]() };
    return isAsync ? Promise.resolve(result) : result;
  };
  const iterator = { next: method('next', () => steps++ >= 2) };
  for (const name of methods) iterator[name] = method(name, () => true);
  return { [isAsync ? Symbol.asyncIterator : Symbol.iterator]: () => iterator };
}

const value = () => `values[${below(values.length)}]()`;
const iterable = () => `source(${below(2)}, ${below(values.length)}, ${pick(['[]', '["return"]', '["return", "throw"]'])})`;

function block(depth, inLoop) {
  const simple = [
    () => `yield ${value()};`,
    () => `await ${value()};`,
    () => `yield* ${iterable()};`,
    () => pick([`return ${value()};`, 'return;', 'throw 7;']),
    () => (inLoop ? pick(['break;', 'continue;']) : 'yield 8;'),
  ];
  const inner = () => block(depth - 1, inLoop);
  const nested = [
    () => `try { ${inner()} } catch { note('catch'); ${inner()} }`,
    () => `try { ${inner()} } finally { note('finally'); ${inner()} }`,
    () => `for await (const item of ${iterable()}) { ${block(depth - 1, true)} }`,
    () => `{ await using held = { [Symbol.asyncDispose]: () => (note('dispose'), ${value()}) }; ${inner()} }`,
  ];
  return Array.from({ length: 1 + below(2) }, () => pick(depth > 0 ? [...simple, ...nested, ...nested] : simple)()).join(' ');
}

async function drive(generator) {
  for (let request = 0; request < 4; request++) {
    const method = request === 0 ? 'next' : pick(['next', 'next', 'next', 'return', 'throw']);
    generator[method](method === 'return' ? pick(values)() : 9).then(
      (result) => note(`${result.done ? 'done' : 'item'}=${show(result.value)}`),
      (reason) => note(`error=${show(reason)}`),
    );
    if (below(2)) await null;
  }
}

(async () => {
  const AsyncGeneratorFunction = async function* () {}.constructor;
  for (let program = 0; program < 200; program++) {
    tick = 0;
    events = [];
    drive(new AsyncGeneratorFunction('note', 'values', 'source', block(2, false))(note, values, source));
    for (; tick < 100; tick++) await null;
    console.log(program, events.join(' '));
  }
})();
