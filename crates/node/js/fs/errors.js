'use strict';

const { codedError } = require('../internal/errors.js');

/** For each code: the start of its message, and the system error that it stands for. */
const SYSTEM_ERRORS = /** @type {const} */ ({
  EISDIR: ['Path is a directory', 'EISDIR', 21],
  CP_EINVAL: ['Invalid src or dest', 'EINVAL', 22],
  CP_SOCKET: ['Cannot copy a socket file', 'EINVAL', 22],
  CP_EEXIST: ['Target already exists', 'EEXIST', 17],
  CP_SYMLINK_TO_SUBDIRECTORY: ['Cannot overwrite symlink in subdirectory of self', 'EINVAL', 22],
  CP_DIR_TO_NON_DIR: ['Cannot overwrite non-directory with directory', 'EISDIR', 21],
  CP_NON_DIR_TO_DIR: ['Cannot overwrite directory with non-directory', 'ENOTDIR', 20],
});

class SystemError extends Error {}
Object.defineProperty(SystemError.prototype, 'name', { value: 'SystemError', writable: true, configurable: true });

/**
 * The error for something that `rm` or `cp` will not do, though no system call failed.
 * @param {keyof SYSTEM_ERRORS} kind @param {string} syscall @param {string} path @param {string} message
 */
function systemError(kind, syscall, path, message) {
  const [summary, code, errno] = SYSTEM_ERRORS[kind];
  const error = codedError(
    SystemError,
    `ERR_FS_${kind}`,
    `${summary}: ${syscall} returned ${code} (${message}) ${path}`,
  );
  return Object.assign(error, { info: { code, message, path, syscall, errno }, errno, syscall, path });
}

module.exports = { systemError };
