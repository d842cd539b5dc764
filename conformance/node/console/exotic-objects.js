// about: Proxies, binary data, iterators, boxes and subclasses are shown for what they are, without running traps or advancing.
// order: fixed
const trap = () => console.log('a trap ran');
const revocable = Proxy.revocable({}, {});
revocable.revoke();
console.log(new Proxy({ a: 1 }, { get: trap, ownKeys: trap }), [new Proxy(new Proxy([1], {}), {})], revocable.proxy);

console.log(new ArrayBuffer(3), new DataView(new ArrayBuffer(2), 1), new Float64Array([-0, 0.5]), new BigInt64Array(1));
const entries = new Map([['a', 1], ['b', 2]]).entries();
entries.next();
console.log(entries, entries.next().value, new Set([1]).entries(), new Set([1]).values());
console.log([1].values(), (function* () {})(), (async function* () {})(), (function () { return arguments; })(1));
console.log(Object(1n), Object(Symbol('s')), Object(false), Object.assign(Object('ab'), { extra: 1 }), new Date(NaN));

class Registry extends Map {}
class Stack extends Array {}
class Tagged {
  get [Symbol.toStringTag]() { return 'Tag'; }
}
console.log(new Registry([[1, 2]]), Stack.of(1), new Tagged(), { [Symbol.toStringTag]: 'own' }, Math);
for (const value of [[1], new Set([1]), new Date(0), /a/, function named() {}]) {
  console.log(Object.setPrototypeOf(value, null));
}
console.log(Object.create(Object.create(null)), 'abc'.match(/(?<middle>b)/));
console.log(Object.assign(async function* walk() {}, { a: 1 }), class {}, trap.bind(null));
