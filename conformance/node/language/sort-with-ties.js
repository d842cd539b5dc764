// about: sort compares long arrays in V8's order, which decides the result when the comparator never gives 0
// order: fixed
let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const shapes = {
  random: () => random(1000),
  ties: () => random(4),
  stretches: (index) => (index % 97) + (Math.floor(index / 97) % 3) * 40,
  nearlySorted: (index) => (random(50) ? index : random(1000)),
  falling: (index) => -Math.floor(index / (1 + (Math.floor(index / 200) % 2))),
};
const comparators = {
  sound: (a, b) => a - b,
  neverZero: (a, b) => (a > b ? 1 : -1),
  shuffling: () => random(3) - 1,
  mostlySound: (a, b) => (random(20) ? a - b : b - a),
};
for (const Kind of [Array, Int32Array]) {
  for (const [shape, make] of Object.entries(shapes)) {
    const digests = Object.values(comparators).map((compare) => {
      let digest = 0;
      const note = (number) => (digest = (Math.imul(digest, 31) + number) | 0);
      for (const length of [0, 1, 7, 63, 64, 65, 129, 300, 1500]) {
        const values = Kind.from({ length }, (_, index) => make(index));
        values.sort((a, b) => (note(a), note(b), compare(a, b))).forEach(note);
      }
      return digest;
    });
    console.log(Kind.name, shape, ...digests);
  }
}
