'use strict';
// Gives a `vm` context `WebAssembly`.

require('../globals.js').defineGlobals(require, { './namespace.js': 'WebAssembly' });
