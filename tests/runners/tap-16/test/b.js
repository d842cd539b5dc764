const t = require('tap');

let isRead = false;
t.pass('stands outside all tests');
require('node:fs').readFile(__filename, () => (isRead = true));
setTimeout(() => t.ok(isRead, 'is in a race'), 10);
