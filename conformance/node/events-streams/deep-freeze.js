// about: No object is reached twice through a new stream's own properties, so code can freeze it deeply.
// order: fixed
const { Duplex, Readable, Transform, Writable } = require('node:stream');

function freeze(object) {
  'use strict';
  for (const name of Object.getOwnPropertyNames(object)) object[name] = Object(object[name]) === object[name] && typeof object[name] !== 'function' ? freeze(object[name]) : object[name];
  return Object.freeze(object);
}
for (const Class of [Readable, Writable, Duplex, Transform]) console.log(Object.isFrozen(freeze(new Class())));
