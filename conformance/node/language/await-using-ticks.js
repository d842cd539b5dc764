// about: Each asynchronous disposal is awaited once; null resources share one await, and synchronous ones need none.
// order: fixed
const { measure, note, watch } = require('./res/tick-counter.js');

const resource = (symbol, name, fails) => ({
  [symbol]() {
    note(name);
    if (fails) throw name;
  },
});
const later = (name, fails) => resource(Symbol.asyncDispose, name, fails);
const now = (name, fails) => resource(Symbol.dispose, name, fails);

async function scope(first, second, third) {
  await using a = first;
  using b = second;
  await using c = third;
}
function stack(...resources) {
  const disposables = new AsyncDisposableStack();
  resources.forEach((each) => disposables.use(each));
  return disposables.disposeAsync();
}

measure({
  mixed: () => watch(scope(later('a'), now('b'), later('c'))),
  'only nulls': () => watch(scope(null, null, null)),
  'null, then synchronous': () => watch(scope(null, now('b'), null)),
  'null after an await': () => watch(scope(null, now('b'), later('c'))),
  'a throw is not awaited': () => watch(scope(later('a', true), null, later('c', true))),
  'unless from a synchronous method': () => watch(scope(null, null, now('c', true))),
  'empty stack': () => watch(stack()),
  'stack of nulls': () => watch(stack(null, null)),
  'failing stack': () => watch(stack(now('a'), later('b', true), null, later('c'))),
});
