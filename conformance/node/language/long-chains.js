// about: a chain of any length gives its value or a RangeError
// order: fixed
const LENGTH = 1.5e5;
function chain(start, link) {
  for (let i = 0; i < LENGTH; i++) start = link(start);
  return start;
}
function survives(name, use) {
  try {
    use();
  } catch (error) {
    if (!(error instanceof RangeError)) return console.log(name, error.name);
  }
  console.log(name, 'survived');
}
const same = (value) => value;

for (const [name, link] of Object.entries({
  map: (it) => it.map(same),
  drop: (it) => it.drop(0),
  flatMap: (it) => [it].values().flatMap(same),
  concat: (it) => Iterator.concat(it),
})) {
  survives(name, () => chain([1].values(), link).next());
  survives(`${name}, closed`, () => chain([1].values(), link).return());
}
const proxy = chain(function () {}, (target) => new Proxy(target, {}));
for (const name of Object.getOwnPropertyNames(Reflect).sort()) {
  const rest = { apply: [0, []], construct: [[]], defineProperty: ['a', {}], setPrototypeOf: [null] }[name] ?? ['a'];
  survives(`proxy ${name}`, () => Reflect[name](proxy, ...rest));
}
survives('proxy as new.target', () => Reflect.construct(Array, [], proxy));
const bound = chain(function () {}, (target) => Object.defineProperty(target.bind(), 'name', { value: '' }));
survives('bound call', () => bound());
survives('bound new', () => new bound());
survives('bound instanceof', () => ({}) instanceof bound);
survives('flat', () => chain([], (inner) => [inner]).flat(Infinity));
survives('JSON with a reviver', () => JSON.parse('['.repeat(LENGTH) + ']'.repeat(LENGTH), same));
function* delegate(inner) {
  yield* inner;
}
survives('yield*', () => chain([], delegate).next());
const next = new WeakMap();
survives('symbols', () => {
  chain(Symbol(), (later) => {
    const symbol = Symbol();
    next.set(symbol, later);
    return symbol;
  });
});
survives('closures', () => chain(null, (inner) => () => inner));
chain(Promise.resolve('promises survived'), (promise) => promise.then(same)).then(console.log);
