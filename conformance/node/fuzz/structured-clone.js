// about: Seeded graphs of every cloneable kind, with cycles and shared parts, survive cloning and a port alike.
// order: fixed
const { inspect } = require('node:util');
const { receiveMessageOnPort } = require('node:worker_threads');
const ROUNDS = 40;
let state = 1;
const below = (count) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % count;
const pick = (items) => items[below(items.length)];

const PLAIN = [
  0,
  -0,
  NaN,
  -Infinity,
  2 ** 53,
  0.1,
  10n ** 30n,
  -1n,
  '',
  'é\0"\\',
  '\ud800',
  '😀',
  true,
  null,
  undefined,
];
const KEYS = ['a', 'b', '0', '7', '', '__proto__', 'length', '\udc00', '4294967295'];
const VIEWS = [Uint8Array, Int16Array, Float64Array, BigInt64Array, DataView];
const put = (object, key, value) =>
  Reflect.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });

function graph(depth, made) {
  const keep = (object) => (made.push(object), object);
  const fill = (object, add) => {
    keep(object);
    for (let left = depth < 3 ? below(4) : 0; left > 0; left--) add(object, graph(depth + 1, made));
    return object;
  };
  const memory = () =>
    made.find((each) => each instanceof ArrayBuffer && below(2)) ??
    keep(Uint8Array.from({ length: 16 }, () => below(256)).buffer);
  return pick([
    () => pick(PLAIN),
    () => (made.length > 0 ? pick(made) : keep(Object(pick([1, 'a', true, 1n])))),
    () =>
      fill(pick([() => ({}), () => Object.create(null), () => new (class Own {})()])(), (object, value) =>
        put(object, pick(KEYS), value),
      ),
    () =>
      fill(Array(below(3)), (array, value) =>
        below(3) ? array.push(value) : put(array, pick(KEYS.slice(0, 6)), value),
      ),
    () => fill(new Map(), (map, value) => map.set(graph(depth + 1, made), value)),
    () => fill(new Set(), (set, value) => set.add(value)),
    () =>
      keep(
        pick([
          () => new Date(pick([0, NaN, 8.64e15])),
          () => new RegExp(pick(['a/', '\n', '']), pick(['', 'gy', 'dv'])),
        ])(),
      ),
    () => new (pick(VIEWS))(memory(), pick([0, 8])),
    () =>
      fill(
        Object.assign(new (pick([Error, RangeError, URIError]))(pick(['', 'a'])), { stack: pick(['s', undefined]) }),
        (error, cause) => (error.cause = cause),
      ),
    () => (below(12) ? memory() : pick([Symbol.iterator, Object, new WeakMap(), Promise.resolve()])),
  ])();
}

// Each object is numbered where it is first met, so that sharing shows.
function describe(value, seen = new Map()) {
  if (Object(value) !== value) return inspect(value);
  if (seen.has(value)) return `#${seen.get(value)}`;
  seen.set(value, seen.size);
  const parts = ArrayBuffer.isView(value)
    ? [value.buffer, value.byteOffset, value.byteLength]
    : value instanceof ArrayBuffer
      ? [new Uint8Array(value).join()]
      : value instanceof Map
        ? [...value].flat(1)
        : value instanceof Set
          ? [...value]
          : value instanceof Error
            ? [value.message, value.stack, value.cause]
            : value instanceof Date
              ? [+value]
              : value instanceof RegExp
                ? [`${value}`]
                : [
                    Array.isArray(value)
                      ? value.length
                      : Object.getPrototypeOf(value) === Object.prototype || value.valueOf(),
                    ...Object.entries(value).flat(1),
                  ];
  return `${Object.getPrototypeOf(value).constructor.name}(${parts.map((part) => describe(part, seen))})`;
}

const { port1, port2 } = new MessageChannel();
for (let round = 0; round < ROUNDS; round++) {
  const made = [];
  const value = [graph(0, made), graph(0, made)];
  const ways = [() => structuredClone(value), () => (port1.postMessage(value), receiveMessageOnPort(port2).message)];
  const results = ways.map((clone) => {
    try {
      return describe(clone());
    } catch (error) {
      return error.name;
    }
  });
  console.log([...new Set(results)].join(' BUT '));
}
