// about: With the v flag, only a class restricts punctuation.
// order: fixed
for (const source of ['a-b/', '::', '&&|!!', '[/]', '[a&&&]']) {
  try {
    console.log(new RegExp(source, 'v').test('a-b/::&&'));
  } catch (error) {
    console.log(error.name);
  }
}
