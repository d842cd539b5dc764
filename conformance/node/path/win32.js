// about: Windows paths start with a drive or a share, and take either slash.
// order: fixed
const path = require('node:path/win32');

for (const each of ['C:', 'C:a', 'c:/a/../b.txt', '\\\\server\\share', '//server/share/a/', '/a\\b', '..\\a']) {
  console.log(JSON.stringify([path.normalize(each), path.isAbsolute(each), path.dirname(each), path.basename(each), path.parse(each)]));
}
console.log(path.join('C:\\a', '..', 'b/'), path.join('/', '/a'), path.resolve('C:\\a', 'D:\\b', 'c'), path.resolve('C:\\a', '\\b'));
console.log(path.relative('C:\\a\\B', 'c:\\A\\c'), path.relative('C:\\a', 'D:\\b'), path.toNamespacedPath('C:\\a'), path.sep, path.delimiter);
