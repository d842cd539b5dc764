'use strict';
// Unix sockets and their files. A real socket gets its file from the system. A simulated one gets it here, and is known
// to the network by the file's inode, so that it follows links and renames.

const { isReal } = require('#web/outside.native');
const { Buffer } = require('../buffer.js');
const files = require('../fs.native');
const native = require('../net.native');

/** @import { Failure } from '../net.native' */

const LONGEST_PATH = 108;
const [KIND, SOCKET, WRITABLE, INODE] = [0o170000, 0o140000, 2, 4];

const INVALID = { code: 'EINVAL', errno: -22, description: 'invalid argument' };
const IN_USE = { code: 'EADDRINUSE', errno: -98, description: 'address already in use' };
const DENIED = { code: 'EACCES', errno: -13, description: 'permission denied' };
const REFUSED = { code: 'ECONNREFUSED', errno: -111, description: 'connection refused' };

/** @param {string} path */
const isAbstract = (path) => path.startsWith('\0');

/** @param {string} path @param {(isSimulatedFile: boolean) => Failure | undefined} call @returns {Failure | undefined} */
function attempt(path, call) {
  if (Buffer.byteLength(path) > LONGEST_PATH) return INVALID;
  try {
    return call(!isReal() && !isAbstract(path));
  } catch (error) {
    if (!error.syscall) throw error;
    return { code: error.code, errno: error.errno, description: /: ([^,]*)/.exec(error.message)?.[1] ?? '' };
  }
}

/** @param {number} handle @param {string} path */
function listen(handle, path) {
  const failure = attempt(path, (isSimulatedFile) => {
    if (!isSimulatedFile) return native.listenUnix(handle, path);
    files.mknod(path);
    return native.listenUnix(handle, `${files.stat(path, false)[INODE]}`);
  });
  // libuv reports a missing folder as EACCES.
  return failure && ({ EEXIST: IN_USE, ENOENT: DENIED }[failure.code] ?? failure);
}

/** @param {number} handle @param {string} path */
const connect = (handle, path) =>
  attempt(path, (isSimulatedFile) => {
    if (!isSimulatedFile) return native.connectUnix(handle, path, path);
    const { 0: mode, [INODE]: inode } = files.stat(path, true);
    files.access(path, WRITABLE);
    return (mode & KIND) === SOCKET ? native.connectUnix(handle, `${inode}`, path) : REFUSED;
  });

/** As libuv does when a listener closes, whatever is there by then. @param {string} path */
const remove = (path) => isAbstract(path) || attempt(path, () => void files.unlink(path));

/** @param {string} path @param {number} bits */
const permit = (path, bits) => files.chmod(path, (files.stat(path, true)[0] & 0o777) | bits);

module.exports = { connect, isAbstract, listen, permit, remove };
