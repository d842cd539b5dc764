// about: The environment holds strings, exit codes are checked, and a warning waits for a tick.
// order: fixed
process.env.NUMBER = 1;
process.env.NOTHING = undefined;
console.log([process.env.NUMBER, process.env.NOTHING], delete process.env.NUMBER, 'NUMBER' in process.env);
console.log(process.hrtime().length, typeof process.hrtime.bigint(), process.release.name, `${process}`);
for (const attempt of [() => (process.exitCode = 'one'), () => process.nextTick(1), () => process.hrtime([1]), () => process.chdir('/no/such')]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.code);
  }
}
process.on('warning', ({ name, code, message }) => console.log(name, code, message));
process.emitWarning('careful', { type: 'Custom', code: 'C1' });
process.on('uncaughtException', (error) => console.log(error.message));
Promise.reject(7);
console.log('sync');
