// about: `split` with a regular expression, for empty matches, groups, flags, limits and a replaced `exec`.
// order: fixed
const texts = ['', 'a', 'a,b,,c,', ',a', 'ab\r\ncd\n', 'a😀b😀', 'aXbxc'];
const expressions = [/,/, /,*/, /(,)|(\n)/, /(?:)/, /(?:)/u, /$/, /^/m, /\r?\n/g, /x/iy, /(?<=a)/, /(?=b)/, /\b/, /.??/su, /\ude00/];
for (const expression of expressions) {
  console.log(`${expression}`, JSON.stringify(texts.flatMap((text) => [text.split(expression), text.split(expression, 2)])));
}
const { exec } = RegExp.prototype;
const seen = [];
RegExp.prototype.exec = function (text) {
  seen.push(this.flags + this.lastIndex);
  return exec.call(this, text);
};
const parts = 'ab,c'.split(/,/);
RegExp.prototype.exec = exec;
console.log(parts, seen);
