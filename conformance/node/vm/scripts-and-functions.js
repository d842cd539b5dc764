// about: A Script runs any number of times in any context, and compileFunction takes parameters and scopes.
// order: fixed
const vm = require('node:vm');
const attempt = (action) => {
  try { console.log(action()); } catch (error) { console.log(error.name, error.code, error.message); }
};
const script = new vm.Script('count = (globalThis.count ?? 0) + 1');
const boxes = [{}, { count: 10 }].map((each) => vm.createContext(each));
for (const box of [...boxes, boxes[0]]) script.runInContext(box);
console.log(boxes, script.runInThisContext(), globalThis.count, script.runInNewContext());
const local = 1;
attempt(() => vm.runInThisContext('typeof local') + local);
attempt(() => new vm.Script('1 +') && 0);
attempt(() => vm.runInThisContext('new Error().stack', { filename: 'a.vm', lineOffset: 4, columnOffset: 2 }).split('\n')[1]);
attempt(() => vm.runInContext('1', {}));
attempt(() => vm.createContext('text'));
attempt(() => vm.createContext({}, { microtaskMode: 'never' }));
attempt(() => vm.runInThisContext('1', { timeout: 0 }));
attempt(() => vm.runInNewContext('eval("1")', {}, { contextCodeGeneration: { strings: false } }));
attempt(() => vm.runInNewContext('Function("1")', {}, { contextCodeGeneration: { strings: false } }));
attempt(() => vm.compileFunction('return a + b', ['a', 'b'])(1, 2));
attempt(() => vm.compileFunction('return count', [], { parsingContext: boxes[1] })());
attempt(() => vm.compileFunction('return a + b', ['a'], { contextExtensions: [{ a: 5, b: 6 }, { b: 7 }] })(1));
attempt(() => vm.compileFunction('1', [], { parsingContext: {} }));
vm.runInNewContext('import("node:fs")').catch((error) => console.log(error.code));
