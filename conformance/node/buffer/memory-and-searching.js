// about: Slices share memory and copies do not; fill, copy, compare and indexOf work on ranges of bytes.
// order: fixed
const whole = Buffer.from('abcabc');
const [view, copy] = [whole.slice(-2), Buffer.from(whole)];
view[0] = 0x42;
console.log(`${whole} ${copy}`, view instanceof Uint8Array, Buffer.isBuffer(whole.map((byte) => byte)));
const memory = new Uint8Array([1, 2, 3, 4]);
Buffer.from(memory.buffer, 1, 2).fill(9);
console.log(memory, Buffer.copyBytesFrom(new Uint16Array([1, 2, 3]), 1, 1));
console.log(Buffer.from([257, -1, '7']), Buffer.from(JSON.parse(JSON.stringify(view))), Buffer.from(new String('s')));
console.log(Buffer.alloc(5, 'é'), Buffer.alloc(4).fill('ff00', 1, 'hex'), Buffer.concat([view, memory], 7));
console.log(copy.indexOf('bc', 2), copy.lastIndexOf('bc', 3), copy.indexOf(99, -1), copy.indexOf('', 99), copy.includes('x'));
console.log(Buffer.from([0, 97, 0, 0, 97, 0]).indexOf('a', 'ucs2'), copy.lastIndexOf(Buffer.from('a')));
console.log(copy.compare(whole), copy.compare(whole, 0, 3, 3), copy.equals(whole), [copy, view].sort(Buffer.compare));
console.log(copy.copy(copy, 1, 0, 99), `${copy}`, Buffer.from('12345678').swap16().swap32().swap64().toString());
console.log(Buffer.alloc(52, 1), { nested: Object.assign(Buffer.of(1), { label: 'x' }) }, Buffer.alloc(0));
