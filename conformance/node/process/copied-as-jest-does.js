// about: process can be copied by calling its constructors, and its members and those of modules can be replaced
// order: fixed
'use strict';
const copy = Object.create(Object.getPrototypeOf(process));
for (let link = Object.getPrototypeOf(copy); link !== Object.prototype; link = Object.getPrototypeOf(link)) {
  link.constructor.call(copy);
}
Object.defineProperty(copy, Symbol.toStringTag, Object.getOwnPropertyDescriptor(process, Symbol.toStringTag));
copy[Symbol.toStringTag] = 'copy';
console.log(String(copy), process.constructor.name, process instanceof require('node:events'));
console.log(process.features.typescript, process.features.require_module, process.versions.v8.split('.')[0]);
console.log(require('node:inspector').url());
for (const [id, name] of [['buffer', 'Blob'], ['buffer', 'atob'], ['path', 'win32']]) {
  require(id)[name] = 'replaced';
  console.log(name, require(id)[name]);
}
