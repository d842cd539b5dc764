require('node:test')('has no globals', (t) => t.assert.equal(typeof describe, 'undefined'));
