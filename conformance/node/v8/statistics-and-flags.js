// about: Heap statistics are numbers, and --expose-gc gives new contexts a gc that clears WeakRefs.
// order: fixed
const v8 = require('node:v8');
const vm = require('node:vm');
const heap = v8.getHeapStatistics();
console.log(Object.keys(heap).join(' '), heap.used_heap_size > 0, heap.heap_size_limit > heap.used_heap_size);
console.log(Object.keys(v8.getHeapSpaceStatistics().find((space) => space.space_name === 'old_space')));
console.log(typeof v8.cachedDataVersionTag(), v8.takeCoverage(), v8.startupSnapshot.isBuildingSnapshot());
try {
  v8.startupSnapshot.addSerializeCallback(() => {});
} catch (error) {
  console.log(error.code, error.message);
}

console.log(vm.runInNewContext('typeof gc'));
v8.setFlagsFromString('--expose_gc --max-lazy');
const collect = vm.runInNewContext('gc');
v8.setFlagsFromString('--no-expose-gc');
console.log(typeof gc, vm.runInNewContext('typeof gc'));

const registry = new FinalizationRegistry((name) => console.log('finalized', name));
const kept = {};
const refs = (() => {
  const cycle = {};
  cycle.self = cycle;
  registry.register(cycle, 'cycle');
  return [new WeakRef(cycle), new WeakRef(kept)];
})();
setImmediate(() => {
  collect();
  console.log(refs[0].deref(), refs[1].deref() === kept);
  setTimeout(() => registry, 500);
});
