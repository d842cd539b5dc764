// about: a stack's columns count UTF-16 units, and follow the offsets given to vm
// order: fixed
const vm = require('node:vm');
const place = (error) => /:(-?\d+:-?\d+)\)?$/m.exec(error.stack)[1];
console.log('é€', place(new Error()), '😀😀', place(new Error()), /* ü */ place((() => new Error())()));
try {
  const größe = '€€€'; require('node:assert').ok(größe === 'a');
} catch (error) {
  console.log(error.message.trim().split('\n').at(-1));
}
for (const [lineOffset, columnOffset] of [[0, -5], [3, 4], [-1, 0], [2e9, 2e9]]) {
  const errors = vm.runInThisContext('/* é */ [new Error(),\n\n new Error()]', { filename: 'a.js', lineOffset, columnOffset });
  console.log(errors.slice(lineOffset < 0 ? 1 : 0).map(place));
}
console.log(String(vm.compileFunction('return a', ['a'])));
