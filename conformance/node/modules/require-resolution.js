// about: require tries the file, its extensions, then the folder's main and index; packages come from the nearest node_modules, by real path.
// order: fixed
const tree = require('./res/tree.js')({
  'both': '', 'both.js': '', 'data.json': '1', 'twin.js': '', 'twin/index.js': '', 'listed/index.json': '2',
  'main-file/package.json': { main: 'lib/start' }, 'main-file/lib/start.js': '',
  'main-folder/package.json': { main: './lib/' }, 'main-folder/lib/index.js': '',
  'main-absent/package.json': { main: 'gone.js' },
  'main-odd/package.json': { main: 7, type: 'other' }, 'main-odd/index.js': '',
  'marked/package.json': '\ufeff{"main": "x.js"}', 'marked/x.js': '',
  'broken/package.json': '{"main": ', 'broken/index.js': '',
  'with space#and?more%20.js': '',
  'node_modules/single.js': '', 'node_modules/fs/index.js': '', 'node_modules/test/index.js': '',
  'node_modules/@scope/name/index.js': '', 'node_modules/@scope/name/part.js': '',
  'node_modules/linked': '-> .store/linked@1/node_modules/linked',
  'node_modules/.store/linked@1/node_modules/linked/index.js': 'module.exports = [require.resolve("peer"), ...module.paths.slice(0, 4)];',
  'node_modules/.store/linked@1/node_modules/peer/index.js': '',
  'elsewhere/node_modules/far/index.js': '', 'elsewhere/near.js': '',
  'outer.js': 'require("./inner.js");', 'inner.js': 'require("./gone");',
  'loop': '-> loop',
});

for (const request of [
  './both', './data', './twin', './twin/', './twin/.', './twin/../twin', './listed', './both.js/', './main-file', './main-folder',
  './main-absent', './main-odd', './marked', './broken', './with space#and?more%20', 'single', 'fs', 'fs/', 'node:fs', 'test',
  'node:test', 'node:gone', '@scope/name', '@scope/name/part', 'linked', 'far', './loop', `${tree.root}//data`,
]) {
  tree.attempt(request, () => tree.require.resolve(request));
}
tree.attempt('from a link', () => tree.require('linked'));
tree.attempt('paths', () => tree.require.resolve('far', { paths: [`${tree.root}/elsewhere/deep`] }));
tree.attempt('relative paths', () => tree.require.resolve('./near', { paths: [tree.root, `${tree.root}/elsewhere`] }));
tree.attempt('bad paths', () => tree.require.resolve('far', { paths: 'elsewhere' }));
tree.attempt('lookup', () => [tree.require.resolve.paths('fs'), tree.require.resolve.paths('./x'), tree.require.resolve.paths('x')[0]]);
for (const request of ['./outer', 'node:gone', '', 7]) tree.attempt(`require ${request}`, () => tree.require(request));
