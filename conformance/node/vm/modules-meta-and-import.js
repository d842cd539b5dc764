// about: Each script, function, module and context has its own callback for import(), and import.meta is filled on first use.
// order: fixed
require('./res/with-modules.js')(__filename, async ({ vm, log, attempt, ticks }) => {
  const ready = async (source, options) => {
    const module = new vm.SourceTextModule(source, options);
    await module.link(() => {});
    await module.evaluate();
    return module;
  };
  const initializeImportMeta = (meta, module) => log('fills', (meta.url = module.identifier));
  const lazy = await ready('export const url = () => import.meta.url;', { identifier: 'lazy', initializeImportMeta });
  log('evaluated');
  log(lazy.namespace.url(), lazy.namespace.url(), (await ready('export default import.meta')).namespace.default);

  const answer = await ready('export const answer = 42;');
  const asked = (label) => (specifier, referrer, attributes, phase) => {
    log(label, specifier, referrer.constructor.name, { ...attributes }, phase);
    return answer;
  };
  for (const context of [undefined, vm.createContext()]) {
    const source = 'export default () => import("x", { with: { type: "t" } });';
    const twins = [];
    for (const label of ['first', 'second']) {
      twins.push(await ready(source, { context, identifier: 'same', importModuleDynamically: asked(label) }));
    }
    for (const twin of twins) log((await twin.namespace.default()).answer);
    log('ticks', await ticks(twins[0].namespace.default));
    const compiled = vm.compileFunction('return import("f")', [], { parsingContext: context, importModuleDynamically: asked('function') });
    await attempt(compiled);
    await attempt(vm.compileFunction('return import("node:os")', [], { parsingContext: context }));
  }
  const scripts = ['one', 'two'].map((label) => vm.runInThisContext('() => eval(`import("s")`)', { importModuleDynamically: asked(label) }));
  for (const script of scripts) await script();
  const context = vm.createContext({}, { importModuleDynamically: asked('context') });
  await vm.runInContext('Promise.resolve(`import("c")`).then(eval)', context);

  const importing = (importModuleDynamically) => () => vm.runInThisContext('import("node:path")', { importModuleDynamically });
  await attempt(importing(() => answer.namespace));
  await attempt(importing(() => ({})));
  await attempt(importing(() => new vm.SourceTextModule('')));
  await attempt(importing(() => { throw new RangeError('refused'); }));
  await attempt(importing(1));
  log((await importing(vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER)()).sep);
});
