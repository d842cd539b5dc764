// about: An object's own inspection method gets the remaining depth, and may return text, another value or the object itself.
// order: fixed
const { inspect } = require('node:util');

class Box {
  constructor(content) { this.content = content; }
  [inspect.custom](depth, options, nested) {
    return depth < 0 ? '[Box]' : `Box<\n${nested(this.content, { ...options, depth: depth - 1 })}>`;
  }
}
console.log({ box: new Box(new Box(new Box(1))) });
console.log({ [inspect.custom]: () => ({ replaced: true }) }, { a: 1, [inspect.custom]: function self() { return this; } });
console.log(Box.prototype, new Proxy(new Box(1), {}), inspect(new Box(1), { customInspect: false }));
