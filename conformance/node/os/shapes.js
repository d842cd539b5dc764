// about: os and tty answer in the shapes that packages rely on.
// order: fixed
const os = require('node:os');
const tty = require('node:tty');
console.log(JSON.stringify(os.EOL), os.devNull, os.endianness(), os.platform() === process.platform, os.arch() === process.arch);
console.log(os.availableParallelism() >= 1, os.totalmem() >= os.freemem(), os.loadavg().length, Object.keys(os.cpus()[0]));
console.log(Object.keys(os.userInfo()), os.constants.signals.SIGTERM, os.constants.errno.ENOENT);
process.env.TMPDIR = '/some/where/';
console.log(os.tmpdir());
console.log(tty.isatty(1), tty.isatty(-1), tty.isatty('1'), process.stdout.isTTY);
