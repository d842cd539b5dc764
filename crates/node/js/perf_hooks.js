'use strict';
// node:perf_hooks.

const { Performance, PerformanceEntry, PerformanceMark, PerformanceMeasure, performance } = require('#web/performance.js');

module.exports = { performance, Performance, PerformanceEntry, PerformanceMark, PerformanceMeasure };
