// about: Marks and measures reach an observer together, after ticks and microtasks.
// order: fixed
const { PerformanceObserver, performance } = require('node:perf_hooks');
new PerformanceObserver((list, observer) => {
  console.log(list.getEntries().map((entry) => `${entry.entryType} ${entry.name} ${entry.startTime} ${entry.duration}`));
  observer.disconnect();
}).observe({ entryTypes: ['mark', 'measure'] });
performance.mark('a', { startTime: 1 });
performance.mark('b', { startTime: 4, detail: { n: 1 } });
performance.measure('between', { start: 2, end: 'b' });
process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
console.log(performance.getEntriesByName('b')[0].detail, performance === globalThis.performance);
performance.clearMarks('a');
console.log(performance.getEntriesByType('mark').length);
