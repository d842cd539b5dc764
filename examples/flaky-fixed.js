// about: The same program, waiting for the read itself.
// order: fixed
const { readFile } = require('node:fs/promises');

readFile(`${__dirname}/res/settings.json`).then((text) => console.log(JSON.parse(text).greeting));
