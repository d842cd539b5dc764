// about: V8 compiles on another thread, so a timer may come before or after
// order: free
WebAssembly.compile(require('./res/machine.js').bytes).then(() => console.log('compiled'));
setTimeout(() => console.log('timer'), 1);
