// about: POSIX paths are joined, resolved and taken apart without a look at the disk.
// order: fixed
const path = require('node:path');

for (const each of ['', '.', '..', '/', '//a', 'a/', '/a/b.tar.gz', '.hidden', 'a/../../b/./c//', '/../a.', 'a//b']) {
  console.log(JSON.stringify([path.normalize(each), path.dirname(each), path.basename(each), path.extname(each), path.parse(each)]));
}
console.log(path.join(), path.join('a', '', '../..', 'b/'), path.resolve('/a', 'b', '/c', '../d/'), path.resolve('x') === `${process.cwd()}/x`);
console.log(path.relative('/a/b', '/a/bc/d'), path.relative('/a', '/'), path.relative('/a', '/a/'), path.basename('/a/b.js', '.js'));
console.log(path.format({ root: '/', name: 'a', ext: 'js' }), path.format({ dir: 'd', base: 'b' }), path.isAbsolute('a'), path.posix === path);
try { path.join('a', 1); } catch (error) { console.log(error.code, error.message); }
