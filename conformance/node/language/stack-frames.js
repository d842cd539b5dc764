// about: A stack names each frame by how it was called, at the column of the call, and is formatted when first read.
// order: fixed
function print(error, count) {
  const lines = error.stack.replaceAll(__filename, 'here').split('\n');
  console.log(lines.filter((line) => !line.includes('node:')).slice(0, count + 1).join('\n'));
}

class Queue {
  constructor(make) {
    this.made = make();
  }
  static open() {
    return new Queue(() => new RangeError('full'));
  }
  get first() {
    return [1].map(function pick() {
      return Error();
    })[0];
  }
}
print(Queue.open().made, 4);
print(Queue.open().first, 3);

class Late extends Error {
  name = 'Late';
}
const renamed = new Late('first');
renamed.message = 'second';
print(renamed, 1);
renamed.message = 'third';
print(renamed, 0);
console.log(Object.getOwnPropertyNames(renamed), 'stack' in Error.prototype);

const tools = {
  alias: function capture(skipped) {
    const holder = { name: 'Holder' };
    Error.captureStackTrace(holder, skipped);
    return holder;
  },
};
print(tools.alias(), 2);
print(tools.alias(tools.alias), 1);
print(tools.alias(print), 9);

Error.stackTraceLimit = 1;
print(Queue.open().made, 9);
Error.stackTraceLimit = 10;

async function inner() {
  await null;
  return tools.missing
    .field;
}
async function outer() {
  await inner();
}
outer().catch((error) => print(error, 2));
