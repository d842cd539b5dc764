// about: The compile cache and the support for source maps can be turned on, and say so.
// order: fixed
const Module = require('node:module');
const directory = `${require('node:os').tmpdir()}/node-compile-cache`;
console.log(Module.constants, Module.getCompileCacheDir());
const first = Module.enableCompileCache();
console.log(first.status, first.directory === directory, Module.getCompileCacheDir().startsWith(`${directory}/v`));
const second = Module.enableCompileCache({ directory });
console.log(second.status, second.directory === Module.getCompileCacheDir(), Module.flushCompileCache());

const show = () => console.log(process.sourceMapsEnabled, Module.getSourceMapsSupport());
show();
process.setSourceMapsEnabled(true);
show();
Module.setSourceMapsSupport(true, { nodeModules: true });
show();
process.setSourceMapsEnabled(false);
show();
console.log(Module.findSourceMap(__filename));
for (const misuse of [() => process.setSourceMapsEnabled(1), () => Module.enableCompileCache(1)]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
