// about: An error prints its stack, named after its class, then its cause, its inner errors and its other properties.
// order: fixed
function at(error, ...frames) {
  error.stack = [error.stack.split('\n    at ')[0], ...frames].join('\n    at ');
  return error;
}
class Timeout extends Error {}
class ParseError extends TypeError {}
class Named extends Error {
  name = 'Named';
}

console.log(at(new Error('plain'), 'main'), at(new Error('no frames')));
console.log([new Timeout('a'), new ParseError('b'), new Named('c')].map((error) => at(error, 'main')));
console.log(Object.assign(at(new Error('coded'), 'main'), { code: 'E_X', name: 'Late', detail: { id: 1 } }));
console.log({ nested: { error: at(new RangeError('two\nlines'), 'inner', 'outer') } });
const cause = at(new Error('inner'), ...'xabcdef');
console.log(at(new Error('outer', { cause }), ...'yabcdef'));
console.log(at(new AggregateError([at(new Error('one'), 'a'), 'two'], 'several'), 'main'));
console.log(at(new Error('recursion'), ...'ababababababc'));
const loop = at(new Error('loop'), 'main');
loop.cause = loop;
console.log(loop);
