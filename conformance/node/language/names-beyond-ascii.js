// about: A name is not confused with the string that has its UTF-8 bytes as characters.
// order: fixed
const object = { 'Ã¸': 1, 'Ã©': 2 };
console.log(object.ø, object.é, Object.keys({ ø: 1 }), JSON.parse('{"é":1}'), /(?<é>.)/.exec('a').groups);
