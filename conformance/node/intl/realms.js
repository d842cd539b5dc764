// about: a vm context and a worker each have an Intl of their own, and its objects work in any realm
const vm = require('node:vm');
const { Worker } = require('node:worker_threads');

const sample = `[(1234.5).toLocaleString('de'), 'ä'.localeCompare('z', 'sv'), new Intl.ListFormat('es').format(['a', 'i'])].join()`;
const globals = {};
console.log(vm.runInNewContext(sample, globals), Object.getOwnPropertyNames(globals));
const other = vm.runInNewContext('Intl');
console.log(other === Intl, Intl.Locale.prototype.toString.call(new other.Locale('EN-gb')));
console.log(new Intl.NumberFormat(new other.Locale('hi')).format(1e7));

const worker = new Worker(`require('node:worker_threads').parentPort.postMessage(${sample})`, { eval: true });
worker.on('message', console.log);
