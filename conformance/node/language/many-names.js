// about: names resolve alike in a function that has very many of them
// order: fixed
const each = (make) => Array.from({ length: 100 }, (_, index) => make(index)).join('\n');
const padding = each((index) => `let l${index} = ${index}; var v${index} = ${index}; { const l${index} = -1; }`);
const bodies = [
  'return [l5, v7, (() => l99 + v0)()]',
  '{ let l5 = "inner"; { return [l5, (() => l5 + l6)()] } }',
  'with ({ l5: "with" }) { let other; return [l5, (() => [l5, l6])()] }',
  'return eval("var added = l3; added + v4") + added',
  'return (() => eval("l8 + v9"))()',
  'let l50',
  'var l50',
  'let v50',
  '{ var l50 }',
  '{ let v50 = 1 } return v50',
  'try { throw 1 } catch (l5) { return l5 }',
  'try {} catch (e) { let e }',
  'switch (1) { case 1: let l1 = "case"; default: return l1 }',
  'return [a, b(), typeof missing, arguments.length]',
  `class A { ${each((index) => `#p${index} = ${index};`)} get() { return this.#p3 + this.#p99 } } return new A().get()`,
  `class A { ${each((index) => `#p${index};`)} #p50 }`,
];
for (const body of bodies) {
  try {
    console.log(JSON.stringify(Function('a = 1, b = () => [a, typeof l1, typeof v1]', `${padding}\n${body}`)()));
  } catch (error) {
    console.log(error.name);
  }
}
