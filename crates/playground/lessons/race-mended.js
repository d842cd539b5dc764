const { readFile } = require('node:fs/promises');

async function greet() {
  const text = await readFile('res/settings.json');
  console.log('loaded');
  console.log(JSON.parse(text).greeting);
}

greet();
console.log('loading');
