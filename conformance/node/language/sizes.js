// about: strings, BigInts and lists of arguments have V8's limits
// order: fixed
function show(name, compute) {
  try {
    console.log(name, compute());
  } catch (error) {
    console.log(name, String(error));
  }
}
const many = Array.from({ length: 1e5 }, (_, index) => index);
show('spread', () => Math.max(...many));
show('push', () => [].push(...many));
show('apply', () => String.fromCharCode.apply(null, many).length);
show('rest', () => ((...all) => all.at(-1))(...many));
show('arguments', () => (function (first) { return [first, arguments.length, arguments[99999]]; })(...many));
show('generator', () => (function* (first, ...rest) { yield rest.length; })(...many).next().value);
show('too many', () => Math.max(...many, ...many));
show('string', () => 'ab'.repeat(2 ** 28).length);
show('padding', () => ''.padEnd(2 ** 29).length);
show('join', () => Array(2 ** 31).join().length);
show('BigInt', () => (1n << 3_000_000n) >> 2_999_999n);
show('huge BigInt', () => 1n << (1n << 30n));
show('huge power', () => 2n ** (1n << 31n));
show('buffer', () => new ArrayBuffer(2 ** 52));

const cyclic = [1, 2];
cyclic.push([cyclic, 3], { toString: () => `(${cyclic.join('-')})` });
show('cyclic', () => [String(cyclic), cyclic.join(';')]);
