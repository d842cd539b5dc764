// about: Async hooks hear of timers, ticks, microtasks, promises and file operations, so that a context can follow each.
// order: fixed
const { AsyncResource, createHook, executionAsyncId, executionAsyncResource, triggerAsyncId } = require('node:async_hooks');
const fs = require('node:fs');

const [lines, types, contexts] = [[], new Map(), new Map()];
const note = (kind) => (id) => /Timeout|Immediate|Own/.test(types.get(id)) && lines.push(`${kind} ${types.get(id)}`);
const hook = createHook({
  init(id, type) {
    types.set(id, type);
    contexts.set(id, contexts.get(executionAsyncId()));
  },
  before: note('before'),
  after: note('after'),
  destroy: note('destroy'),
}).enable();
const show = () => lines.push(`in ${types.get(executionAsyncId())} from ${types.get(triggerAsyncId())}: ${contexts.get(executionAsyncId())}`);

lines.push(`main ${executionAsyncId()} ${triggerAsyncId()}`);
contexts.set(executionAsyncId(), 'first');
process.nextTick(show);
queueMicrotask(show);
const timer = setTimeout(async () => {
  lines.push(`resource ${executionAsyncResource() === timer}`);
  contexts.set(executionAsyncId(), 'second');
  const own = new AsyncResource('Own');
  own.runInAsyncScope(show);
  own.emitDestroy();
  await null;
  show();
  fs.stat(__filename, () => {
    show();
    setImmediate(() => {
      throw new Error('thrown');
    });
  });
});
process.on('uncaughtException', show).on('exit', () => {
  hook.disable();
  const isDestroy = (line) => line.startsWith('destroy');
  console.log(lines.filter((line) => !isDestroy(line)).join('\n'));
  console.log(lines.filter(isDestroy).slice(0, 2).sort().join());
});
