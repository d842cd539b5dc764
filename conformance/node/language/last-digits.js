// about: Math, and numbers as text in another radix, agree with Node to the last digit
// order: fixed
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const numbers = [0, -0, 1, -1, 0.5, 2, 22, 709.9, 710.4, 711, 1e-320, 1e300, Infinity, -Infinity, NaN];
for (let power = -30; power <= 30; power++) numbers.push(Number(`1e${power}`), 2 ** power);
for (let count = 0; count < 1500; count++) numbers.push((random() - 0.3) * 10 ** ((count % 5) - 2), count);
for (let count = 0; count < 300; count++) numbers.push(random() * 2 ** (count - 150));

function show(name, compute) {
  const text = numbers.map((x, index) => compute(x, numbers[(index * 7) % numbers.length]));
  const signed = text.map((each) => (Object.is(each, -0) ? '-0' : each));
  console.log(name, require('node:crypto').hash('md5', signed.join()));
}
const NAMES = 'tan asin acos atan atan2 exp expm1 log2 pow hypot';
for (const name of NAMES.split(' ')) show(name, (x, y) => Math[name](x, y));
show('hypot of many', (x, y) => Math.hypot(x, y, 1, 2, 3, 4, 5, 6, 7));
for (const radix of [2, 3, 16, 36]) show(`radix ${radix}`, (x) => x.toString(radix));
show('degrees', (x) => (Number.isInteger(x) && x % 15 === 0 && x <= 360 ? [Math.sin, Math.cos].map((f) => f((x * Math.PI) / 180)) : 0));
console.log([2, 3, 5, 10, 100, 1000, 1024, Math.E].map(Math.log).join());
console.log(require('node:vm').runInNewContext('[1.1, 2, 3, 5].map(Math.exp).join()'), Math.hypot(), Math.hypot(NaN, Infinity));
console.log(require('node:crypto').hash('md5', Array.from({ length: 2098 }, (_, index) => 2 ** (index - 1074)).join()));
