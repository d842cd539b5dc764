// about: what a getOwnPropertyDescriptor trap gives is completed, and held against the target
// order: fixed
const get = () => 1;
const targets = [{}, { value: 1, configurable: true }, { value: 1 }, { value: 1, writable: true }, { get }];
const answers = [undefined, { get, configurable: true }, { set: undefined, configurable: true }, { get }, { get() {} },
  { value: 1 }, { value: 2 }, { value: 2, writable: true }, { configurable: true, enumerable: true }];
for (const [index, own] of targets.entries()) {
  for (const answer of answers) {
    const target = index ? Object.defineProperty({}, 'a', own) : {};
    try {
      const proxy = new Proxy(target, { getOwnPropertyDescriptor: () => answer });
      console.log(index, JSON.stringify(Object.entries(Object.getOwnPropertyDescriptor(proxy, 'a') ?? {})), typeof proxy.__lookupGetter__('a'));
    } catch (error) {
      console.log(index, error.name);
    }
  }
}
const sandbox = require('node:vm').createContext({ get a() { return 1; } });
console.log(require('node:vm').runInContext('typeof Object.getOwnPropertyDescriptor(globalThis, "a").get', sandbox));
