// about: What vm's modules throw when they are misused, cannot be linked or fail to evaluate.
// order: fixed
require('./res/with-modules.js')(__filename, async ({ vm, log, attempt }) => {
  const text = (source, options) => new vm.SourceTextModule(source, options);
  const synthetic = (names, evaluate = () => {}) => new vm.SyntheticModule(names, evaluate);
  const importer = () => text('import { x } from "./dep.js";', { identifier: 'importer' });
  const linked = (source, options) => {
    const module = text(source, options);
    module.linkRequests([]);
    module.instantiate();
    return module;
  };
  const thrower = linked('\n  throw new RangeError("thrown");', { identifier: 'thrower', lineOffset: 10 });
  const failed = importer();
  for (const action of [
    () => new vm.Module({}),
    () => text(1),
    () => text('', { context: {} }),
    () => text('', { identifier: 1 }),
    () => text('', { initializeImportMeta: 1 }),
    () => text('export const x = ;'),
    () => synthetic('x'),
    () => synthetic(['x', 'x']),
    () => synthetic([]).setExport('x', 1),
    () => synthetic([], () => { throw new TypeError('in the callback'); }).evaluate(),
    () => importer().namespace,
    () => importer().error,
    () => importer().evaluate(),
    () => importer().hasAsyncGraph(),
    () => importer().instantiate(),
    () => text('').instantiate(),
    () => {
      const root = importer();
      root.linkRequests([text('import "other"', { identifier: 'middle' })]);
      root.instantiate();
    },
    () => importer().linkRequests([]),
    () => importer().linkRequests([{}]),
    () => importer().link(),
    () => importer().link(() => ({})),
    () => importer().link(() => text('', { context: vm.createContext() })),
    () => importer().link(() => text('export const y = 1;')),
    () => importer().link(() => synthetic(['y'])),
    () => failed.link(async () => { throw new Error('not found'); }),
    () => [failed.status, failed.error.message],
    () => linked('').link(() => {}),
    () => linked('').instantiate(),
    () => thrower.evaluate(),
    () => thrower.evaluate(),
    () => [thrower.status, thrower.error.stack.split('\n')[1]],
    () => thrower.createCachedData(),
    () => importer().link(() => thrower),
    () => linked('for (;;);').evaluate({ timeout: 5 }),
    () => linked('').evaluate({ timeout: 0 }),
  ]) {
    await attempt(action);
  }
  log('done');
});
