// about: vm's modules go from unlinked to evaluated, by a linker or by linkRequests, in as many microtasks as in Node.
// order: fixed
if (require('node:worker_threads').isMainThread) console.log(typeof require('node:vm').SourceTextModule);
require('./res/with-modules.js')(__filename, async ({ vm, log, ticks }) => {
  const { SourceTextModule, SyntheticModule } = vm;
  log(Object.keys(vm).slice(-3));
  const context = vm.createContext({ log, factor: 2 });
  const sources = {
    a: `import { b, raise } from 'b'; import data from 'data' with { type: 'json' }; export * from 'c';
        raise(); export const a = b * factor + data.n; export function early() { return 'early'; }`,
    b: `import { early } from 'a'; export let b = 1; export const raise = () => b++; log(early());`,
    c: `export const c = [] instanceof Array; export default 0;`,
  };
  const made = {};
  const make = (name) => (made[name] ??= name === 'data'
    ? new SyntheticModule(['default', 'unset'], function () { this.setExport('default', { n: 10 }); }, { context })
    : new SourceTextModule(sources[name], { context, identifier: name }));
  const root = make('a');
  log(root.status, root.identifier, root.context === context, root.dependencySpecifiers, root.moduleRequests);
  log('link', await ticks(() => root.link((specifier, referrer, extra) => {
    log(specifier, 'for', referrer.identifier, referrer.status, extra.attributes.type);
    return make(specifier);
  })));
  log(Object.values(made).map((each) => `${each.identifier} ${each.status}`));
  log('evaluate', await ticks(() => root.evaluate()), root.status, { ...root.namespace });
  log(await root.evaluate(), root.evaluate() instanceof Promise, Object.keys(made.data.namespace), made.data.namespace.unset);

  const live = new SyntheticModule(['x'], async () => { await null; log('ignored promise'); });
  live.setExport('x', 1);
  const slow = new SourceTextModule('await null; await null; export const y = 2;');
  const user = new SourceTextModule('import { x } from "live"; import { y } from "slow"; export const sum = () => x + y;');
  log(live.status, live.link(), slow.identifier, user);
  user.linkRequests([slow, slow]);
  user.linkRequests([live, slow]);
  log(user.status, user.instantiate(), user.status, slow.status);
  log(user.hasTopLevelAwait(), user.hasAsyncGraph(), slow.hasTopLevelAwait(), root.hasAsyncGraph());
  log('async', await ticks(() => {
    const evaluation = user.evaluate();
    log(user.status, slow.status, live.status);
    return evaluation;
  }));
  live.setExport('x', 5);
  log(user.namespace.sum());

  const queued = vm.createContext({ log }, { microtaskMode: 'afterEvaluate' });
  const own = new SourceTextModule('await null; log("own queue");', { context: queued });
  own.linkRequests([]);
  own.instantiate();
  const evaluation = own.evaluate();
  log('after evaluate', await evaluation);
});
