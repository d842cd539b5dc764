process.on('message', (message) => (message === 'stop' ? process.disconnect() : process.send(message)));
process.on('disconnect', () => (process.exitCode = 3));
