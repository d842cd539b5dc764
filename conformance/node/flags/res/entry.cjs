console.log('entry', require.main === module, module.isPreloading, process.execArgv);
process.nextTick(console.log, 'tick');
queueMicrotask(() => console.log('microtask'));
