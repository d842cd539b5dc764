const { readFile } = require('node:fs');

readFile('res/settings.json', (error) => {
  if (error) throw error;
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => {
    process.nextTick(() => console.log('tick'));
    console.log('first immediate');
  });
  setImmediate(() => console.log('second immediate'));
  console.log('file read');
});
