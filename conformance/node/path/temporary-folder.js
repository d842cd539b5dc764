// about: os takes the temporary and home folders from the environment, and its other facts agree with one another.
// order: fixed
const os = require('node:os');

for (const value of ['/scratch/', '/', '']) {
  Object.assign(process.env, { TMPDIR: value, TMP: '', TEMP: '' });
  console.log(os.tmpdir(), `${os.tmpdir}`);
}
process.env.HOME = '/home/someone';
console.log(os.homedir(), JSON.stringify(os.EOL), os.devNull, os.constants.signals.SIGKILL, os.constants.errno.ENOENT);
console.log(os.platform() === process.platform, os.freemem() <= os.totalmem(), os.availableParallelism() <= os.cpus().length);
console.log(os.networkInterfaces().lo[0], Object.keys(os.userInfo()), Object.keys(os.cpus()[0].times));
