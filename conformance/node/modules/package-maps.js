// about: The exports and imports maps, read by require and by import: conditions in order, patterns, fallbacks, and each way to be wrong.
// order: fixed
const name = 'module.exports = __filename;';
const tree = require('./res/tree.js')({
  'package.json': {
    name: 'self',
    exports: { './me': './me.js' },
    imports: { '#me': './me.js', '#dep': 'sugar', '#any/*.js': './*.js', '#fs': 'fs', '#up': '../me.js', '#gone': './gone.js', '#lost': 'lost', '#/*': './*.js' },
  },
  'me.js': name,
  'node_modules/sugar/package.json': { exports: './a.js', main: 'b.js' }, 'node_modules/sugar/a.js': name,
  'node_modules/old/package.json': { exports: null, main: 'a.js' }, 'node_modules/old/a.js': name,
  'node_modules/bare/index.js': name,
  'node_modules/hollow/package.json': { main: 'gone.js' },
  'node_modules/mixed/package.json': { exports: { '.': './a.js', node: './a.js' } },
  'node_modules/rootless/package.json': { exports: 'a.js' },
  'node_modules/broken/package.json': '{',
  'node_modules/map/package.json': {
    exports: {
      './order': { browser: './gone.js', default: './a.js', node: './b.js' },
      './nested': { node: { browser: './gone.js' }, import: './a.js', require: './b.js' },
      './sync': { 'module-sync': './a.js', default: './b.js' },
      './fallback': ['bad:', { browser: './gone.js' }, './b.js'],
      './all-bad': ['bad:'], './empty': [], './number': 1, './numbered': { 0: './a.js' },
      './hidden': { node: null, default: './a.js' },
      './lib/*': './*.js', './lib/*.js': './*.js', './lib/secret/*': null, './twice/*': './*/*.js',
      './escape': './x/../../sugar/a.js', './inner': './node_modules/a.js', './gone': './gone.js', './folder': './c', './spaced': './d%20e.js',
    },
  },
  'node_modules/map/a.js': name, 'node_modules/map/b.js': name, 'node_modules/map/c/c.js': name, 'node_modules/map/d e.js': name,
});

(async () => {
  for (const request of [
    'self/me', 'self', '#me', '#dep', '#any/me.js', '#/me', '#up', '#gone', '#lost', '#other', '#', 'sugar', 'sugar/a.js', 'old', 'old/a', 'bare', 'hollow',
    'mixed', 'rootless', 'broken', 'map', '@scope', 'gone',
    ...'order nested sync fallback all-bad empty number numbered hidden lib/a lib/b.js lib/c/c lib/secret/a lib/../a lib/c%2Fc twice/c escape inner gone folder spaced'
      .split(' ').map((subpath) => `map/${subpath}`),
  ]) {
    tree.attempt(`require ${request}`, () => tree.require(request));
    await tree.attemptImport(request);
  }
  await tree.attemptImport('#fs', undefined, (namespace) => namespace.default === require('fs'));
})();
