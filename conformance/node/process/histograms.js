// about: A histogram keeps three figures of each value, and the loop's delay and use show a callback that blocks.
// order: free
const { PerformanceObserver, createHistogram, monitorEventLoopDelay } = require('node:perf_hooks');

const FIELDS = ['count', 'min', 'max', 'mean', 'exceeds', 'stddev'];
const histogram = createHistogram({ highest: 1e9 });
console.log(JSON.stringify(histogram, FIELDS), histogram.minBigInt);
for (const value of [1, 5, 5, 2047, 2049, 123_456, 9_999_999n, 1e12]) histogram.record(value);
console.log(JSON.stringify(histogram, FIELDS), histogram.percentiles, [1, 50, 90, 100].map((percent) => histogram.percentile(percent)));

new PerformanceObserver((list) => console.log(list.getEntries().map(({ name, entryType, detail }) => [name, entryType, detail]))).observe({ type: 'function' });
console.log(performance.timerify(Math.max)(1, 2), performance.eventLoopUtilization());

const delay = monitorEventLoopDelay();
console.log(delay.enable(), delay.enable());
setTimeout(() => {
  const before = performance.eventLoopUtilization();
  for (const end = Date.now() + 60; Date.now() < end; );
  console.log(before.idle > 10, performance.eventLoopUtilization(before).utilization);
  setTimeout(() => console.log(delay.disable(), delay.max > 50e6, delay.min < 30e6), 30);
}, 50);
