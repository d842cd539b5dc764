// about: the classes of Intl and the locale methods have the properties, the errors and the printed forms of V8's
// order: fixed
const attempt = (call) => {
  try {
    console.log(call());
  } catch (error) {
    console.log(error.name, error.message);
  }
};
const shape = (object, key) => {
  const { value, get, set, writable, enumerable, configurable } = Object.getOwnPropertyDescriptor(object, key);
  const code = get ?? value;
  const kind = typeof code === 'function' ? `${code.name}/${code.length}/${'prototype' in code}` : typeof code;
  return `${String(key)}=${kind},${!!set},${writable},${enumerable},${configurable}`;
};
const shapes = (object) => Reflect.ownKeys(object).map((key) => shape(object, key)).join(' ');

for (const name of ['NumberFormat', 'Collator', 'PluralRules', 'ListFormat', 'Locale', 'DisplayNames', 'Segmenter']) {
  const Class = Intl[name];
  const made = new Class('en', name === 'DisplayNames' ? { type: 'region' } : undefined);
  console.log(shape(Intl, name), shapes(Class), shapes(Class.prototype));
  console.log(made, Class, `${Class}`, Object.prototype.toString.call(made), Reflect.ownKeys(made), JSON.stringify(made));
  attempt(() => Class('en') instanceof Class);
  attempt(() => new Class('en', null));
  attempt(() => structuredClone(made));
  attempt(() => new (class Own extends Class {})('en', { type: name === 'DisplayNames' ? 'region' : undefined }));
  for (const key of Object.getOwnPropertyNames(Class.prototype).slice(1)) {
    const { value, get } = Object.getOwnPropertyDescriptor(Class.prototype, key);
    attempt(() => (get ?? value).call({}));
  }
}
console.log(Intl, shape(Intl, 'getCanonicalLocales'), shape(Intl, 'supportedValuesOf'), shape(Intl, Symbol.toStringTag));

const typedArray = Object.getPrototypeOf(Int8Array);
for (const { prototype } of [Number, BigInt, Array, typedArray]) console.log(shape(prototype, 'toLocaleString'));
for (const name of ['localeCompare', 'toLocaleLowerCase', 'toLocaleUpperCase']) {
  console.log(shape(String.prototype, name));
  attempt(() => String.prototype[name].call(null));
}
attempt(() => Number.prototype.toLocaleString.call('1'));
attempt(() => BigInt.prototype.toLocaleString.call(1));

const [format, collator] = [new Intl.NumberFormat('en'), new Intl.Collator('en')];
console.log(format.format === format.format, shapes(format.format), shapes(collator.compare));
const segments = new Intl.Segmenter('en', { granularity: 'word' }).segment('a b');
console.log(segments, segments[Symbol.iterator](), [...segments], shapes(Object.getPrototypeOf(segments)));

const old = Intl.NumberFormat.call(Object.create(Intl.NumberFormat.prototype), 'de');
console.log(old.format(1234.5), Object.getOwnPropertySymbols(old));
