// about: built-in modules load and work after a program has frozen Object.prototype
// order: fixed
Object.freeze(Object.prototype);
require('node:http');
require('node:stream').Readable.from([new URL('http://a').host]).on('data', console.log);
console.log(Buffer.from('text').toString('hex'), new Map([[1, 2]]));
