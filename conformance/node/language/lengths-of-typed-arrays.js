// about: A typed array's length and bytes follow its buffer, its prototype and any getter that a program defines.
// order: fixed
const buffer = new ArrayBuffer(4, { maxByteLength: 8 });
const [tracking, fixed] = [new Uint8Array(buffer).fill(7), new Uint8Array(buffer, 2, 2)];
const show = () => console.log(tracking.length, tracking[3], tracking[-1], fixed.length, fixed[0]);
for (const change of [() => {}, () => buffer.resize(8), () => buffer.resize(3), () => buffer.transfer()]) show(change());
class Own extends Uint8Array {
  get length() {
    return 'own';
  }
}
console.log(new Own(1).length, Object.setPrototypeOf(new Uint8Array(1), null).length, Object.create([1, 2]).length);
try {
  console.log(Object.create(new Uint8Array(1)).length);
} catch (error) {
  console.log(error.name);
}
