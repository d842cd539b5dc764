// about: The globals of a context are the properties of its object, and its built-ins are its own.
// order: fixed
const vm = require('node:vm');
const box = vm.createContext({ given: 1, get computed() { return 'got'; } });
const run = (code) => {
  try { console.log(code, '=>', vm.runInContext(code, box)); } catch (error) { console.log(code, 'throws', error.name, error instanceof Error); }
};
run('given += 1; var declared = 3; let lexical = 4; function named() {} implicit = 5; computed');
console.log(Object.keys(box).sort(), box.given, box.declared, box.lexical);
box.declared = 30;
run('declared + lexical');
run('missing');
run('typeof missing + typeof require + typeof setTimeout + typeof console.log');
run('"use strict"; undeclared = 1');
run('let lexical');
run('this === globalThis && (function () { return this; })() === globalThis');
run('Object.keys(globalThis).sort().join()');
run('delete implicit; typeof implicit');
run('Object.defineProperty(this, "fixed", { value: 1 }); fixed = 2; fixed');
box.itself = box;
run('itself === this');
console.log(box.fixed, 'implicit' in box, vm.isContext(box), vm.isContext({}), vm.createContext(box) === box);
const list = vm.runInNewContext('[1, { a: new Map([[1, 2]]) }]');
console.log(list, list instanceof Array, Array.isArray(list));
console.log(vm.runInNewContext('Array.prototype.mark = 1; [].mark'), [].mark, vm.runInNewContext('[].mark'));
const bare = vm.createContext(vm.constants.DONT_CONTEXTIFY);
console.log(vm.runInContext('var x = 1; globalThis', bare) === bare, bare.x);
