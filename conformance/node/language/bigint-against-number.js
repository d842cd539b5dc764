// about: A BigInt and a number compare by value, whatever their signs and sizes.
// order: fixed
for (const big of [-(2n ** 70n), -5n, 5n, 2n ** 70n]) {
  console.log(big, [-1e30, -100.5, -0.5, 0.5, 100.5, 1e30].map((number) => (big < number ? '<' : '>')).join(' '));
}
