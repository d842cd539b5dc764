const { readFile } = require('node:fs');

let settings;
readFile('res/settings.json', (error, text) => {
  settings = JSON.parse(text);
  console.log('loaded');
});

// Surely 20 ms is enough?
setTimeout(() => console.log(settings.greeting), 20);

console.log('loading');
