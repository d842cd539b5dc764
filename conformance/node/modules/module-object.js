// about: What a module knows of itself, and the hooks that mocking and compiling libraries replace.
// order: fixed
const Module = require('node:module');
const tree = require('./res/tree.js')({
  'parent.js': 'require("./child.js"); require("./child.js"); try { require("./throws.js"); } catch {} module.exports = module;',
  'child.js': 'exports.early = module.loaded;', 'throws.js': 'throw 1;', 'words.up': 'quiet', 'patched.js': 'module.exports = "OLD";',
});

console.log(Object.keys(module), module.id, module.parent, module.loaded, module instanceof Module, Module.Module === Module);
console.log(Object.keys(require), require.cache === Module._cache, require.cache[__filename] === module, process.mainModule === module);
const parent = tree.require('./parent.js');
tree.print('children', parent.children.map((child) => [child.id, child.path, child.loaded, child.exports.early, child.parent === parent]));
console.log(`a failed module is forgotten: ${!(`${tree.root}/throws.js` in require.cache)}`);

require.extensions['.up'] = (target, file) => target._compile(`module.exports = "${require('fs').readFileSync(file, 'utf8').toUpperCase()}"`, file);
console.log(tree.require('./words'));

const compile = Module.prototype._compile;
Module.prototype._compile = function (source, ...rest) { return compile.call(this, source.replace('OLD', 'new'), ...rest); };
console.log(tree.require('./patched.js'));

const load = Module._load;
Module._load = (request, ...rest) => (request === 'virtual' ? 'made up' : load(request, ...rest));
const resolve = Module._resolveFilename;
Module._resolveFilename = (request, ...rest) => resolve(request.replace('@/', './'), ...rest);
console.log(require('virtual'), tree.require('@/patched.js'));

require.cache.os = { exports: 'a stand-in', loaded: true };
console.log(require('os'), typeof require('node:os'));
delete require.cache.os;

console.log(['fs', 'node:fs', 'test', 'node:test', 'gone', 'constructor'].map(Module.isBuiltin), Module.builtinModules.length);
console.log(process.getBuiltinModule('path') === require('path'), process.getBuiltinModule('gone'));
tree.attempt('from a URL', () => Module.createRequire(new URL(`file://${tree.root}/`)).resolve('./child'));
tree.attempt('relative', () => Module.createRequire('./x.js'));
