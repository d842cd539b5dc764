// about: process.binding gives what packages read from it, and throws for a name that Node does not allow.
// order: fixed
const util = process.binding('util');
console.log(Object.keys(util).join(' '));
console.log(util.getProxyDetails, util.getPromiseDetails, util.isDate(new Date()), util.isMap({}));
const { os, fs, zlib } = process.binding('constants');
console.log(os.errno.ENOENT, os.signals.SIGTERM, fs.O_CREAT, zlib.Z_FINISH);
console.log(['fs', 'fs/promises', 'test', 'lodash'].map((name) => name in process.binding('natives')));
const uv = process.binding('uv');
console.log(uv.UV_ENOENT, uv.UV_EOF, uv.errname(uv.UV_EACCES), uv === process.binding('uv'));
console.log(process.binding('buffer').kStringMaxLength, process.binding('config').hasIntl);
console.log(typeof process.binding('fs').realpath, typeof process.binding('spawn_sync').spawn);
console.log(process.binding('tty_wrap').isTTY(99));
for (const name of ['http_parser', 'toString', undefined]) {
  try {
    process.binding(name);
  } catch (error) {
    console.log(error.message);
  }
}
