// about: At top level, a timeout races an immediate: it wins only if its millisecond has passed when the loop starts.
// order: free
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
