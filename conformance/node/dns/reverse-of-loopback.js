// about: The hosts file answers for 127.0.0.1, before the program's immediates.
// order: fixed
setImmediate(() => console.log('immediate'));
require('node:dns').reverse('127.0.0.1', (error, names) => console.log(error, Array.isArray(names)));
