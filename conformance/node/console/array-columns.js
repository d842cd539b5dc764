// about: Short items are set in columns: numbers to the right, anything else to the left, measured by their width on a terminal.
// order: fixed
const list = (length, item) => Array.from({ length }, (_, index) => item(index));

console.log(list(26, (index) => index ** 3));
console.log(list(26, (index) => 'abc'.slice(index % 3)));
console.log(list(12, (index) => ['漢字', 'e\u0301', '😀'][index % 3]));
console.log(list(8, (index) => ({ index })));
console.log(list(7, (index) => (index === 3 ? 'one item much longer than the rest' : index)));
console.log({ nested: { bytes: new Uint8Array(120) } });
console.log(Object.assign(new Array(200), { 3: 'a', 150: 'b' }), Object.assign(list(7, String), { extra: 1 }));
