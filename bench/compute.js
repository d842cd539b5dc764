// Pure computation, where an interpreter is at its worst: a sieve, a sort and recursion.
const composite = new Uint8Array(1e7);
let primes = 0;
for (let number = 2; number < composite.length; number++) {
  if (composite[number]) continue;
  primes++;
  for (let multiple = number * 2; multiple < composite.length; multiple += number) composite[multiple] = 1;
}
const sorted = Array.from({ length: 3e5 }, (_, index) => (index * 7919) % 100_003).sort((a, b) => a - b);
const fibonacci = (n) => (n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2));
console.log(primes, sorted.at(-1), fibonacci(35));
