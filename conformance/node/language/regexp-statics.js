// about: RegExp.$1 and its kin describe the last successful match, whichever method made it.
// order: fixed
const keys = ['$1', '$2', '$9', 'lastMatch', 'lastParen', 'leftContext', 'rightContext', 'input'];
const print = () => console.log(JSON.stringify(keys.map((key) => RegExp[key])));

/(b)(x)?(c)/.test('abcd');
print();
/z/.test('no match');
print();
'1 → 22 → 333.'.replace(/(\d+)/g, '');
print();
'k=v;'.match(/(\w)=(\w)/);
RegExp.$1 = 'ignored';
RegExp.input = 5;
print();
'a-b'.split(/(-)/);
print();
console.log('a1b2'.replace(/(\d)/g, () => `<${RegExp.$1}>`));
