// about: A short array is sorted by a set sequence of comparisons, which decides what a careless comparator does.
// order: fixed
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const digits = (length) => Array.from({ length }, () => Math.floor(random() * 10));

for (const length of [0, 1, 2, 3, 5, 6, 7, 7, 8, 8, 9, 13, 33]) {
  const compared = [];
  const sorted = digits(length).sort((a, b) => (compared.push(`${a}${b}`), a - b));
  console.log(sorted.join(''), compared.join(' '));
}
for (const length of [5, 63, 100]) {
  console.log(digits(length).sort((a, b) => a > b).join(''));
  console.log(digits(length).toSorted(() => -1).join(''));
}
console.log(digits(63).sort(() => random() - 0.5).join(''));
