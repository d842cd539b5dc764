// about: Groups indent every line; counts are kept by label; tables have a column for each key; all print through console.log.
// order: fixed
console.group('outer', 1);
console.log('two\nlines');
console.groupCollapsed();
console.info({ text: 'x'.repeat(80) });
console.groupEnd();
console.table([{ a: 1, b: '漢字' }, { a: { x: 1, y: 2, z: 3 }, c: [1, 2, 3, 4] }, 5]);
console.groupEnd();
console.groupEnd();

console.table({ first: { a: 1, b: 2 }, second: { b: 3 } }, ['b', 'absent']);
console.table(new Map([['key', { a: 1 }]]));
console.table(new Set(['only']));
console.table('not a table');
console.dir({ a: { b: { c: 1 } } }, { depth: 0 });
console.dir('quoted');

const { log } = console;
console.log = (...args) => log('patched', ...args);
console.count();
console.count('other');
console.count();
console.countReset();
console.count();
