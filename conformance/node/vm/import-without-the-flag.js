// about: Without --experimental-vm-modules, import() in vm's code works only through the default loader.
// order: fixed
const vm = require('node:vm');
(async () => {
  for (const run of [vm.runInThisContext, (code, options) => vm.runInNewContext(code, {}, options)]) {
    for (const importModuleDynamically of [undefined, () => {}, vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER]) {
      const imported = run('import("node:path")', { filename: __filename, importModuleDynamically });
      console.log(await imported.then((path) => path.sep, (error) => error.code));
    }
  }
  console.log((await import('node:path')).sep);
})();
