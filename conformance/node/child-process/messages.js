// about: Messages to a forked child keep their order, in JSON or in V8's format, until one side disconnects.
// order: fixed
const { fork } = require('child_process');
const { once } = require('events');
(async () => {
  for (const serialization of ['json', 'advanced']) {
    const child = fork(`${__dirname}/res/echo-messages.js`, { serialization });
    child.on('message', (message) => console.log(message));
    for (const message of [1, 'é\n', { map: new Map([[1, Buffer.from('a')]]), date: new Date(0) }, 'stop']) child.send(message);
    console.log(await once(child, 'close'), child.connected);
    child.send('late', (error) => console.log(error.code));
  }
})();
