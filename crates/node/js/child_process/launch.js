'use strict';
// Starts a process. As in libuv, a handle tells of its end in the poll phase.

const { isReal } = require('#web/outside.native');
const native = require('../child_process.native');
const processObject = require('../internal/process-object.js');
const { Connection, KeepAliveHandle } = require('../net/handles.js');
const { resolve } = require('../path.js');
const { cwd: ownFolder } = require('../process.native');
const { kill } = require('../signals.native');

/** @import { Slot } from './stdio.js' */
/** @typedef {{ code: string, errno: number }} Failure */

const ERRNO = { EPERM: -1, ENOENT: -2, EACCES: -13 };

class ProcessHandle extends KeepAliveHandle {
  /** @type {number | undefined} */
  pid;
  /** @type {(status: native.Status) => void} */
  onExit = () => {};

  /**
   * Gives each pipe of `slots` its handle, even if the process does not start.
   * @param {import('./options.js').Options} options
   * @param {Slot[]} slots
   * @returns {Failure | undefined}
   */
  spawn({ file, args = [], envPairs = [], cwd, detached, uid, gid }, slots) {
    /** @type {native.Launch} */
    const launch = {
      file,
      args: args.map(String),
      environment: envPairs.map((/** @type {string} */ pair) => /^([^=]*)=?([^]*)$/.exec(pair)?.slice(1)),
      cwd: resolve(ownFolder(), cwd || '.'),
      stdio: slots,
      detached: Boolean(detached),
      uid: uid ?? undefined,
      gid: gid ?? undefined,
    };
    const code = isReal() ? preferOwnNode(launch) : simulate(launch);
    for (const slot of slots) if (slot.kind === 'pipe') slot.target = (slot.handle = new Connection()).id;
    const started = code ? { code, errno: ERRNO[code] } : native.spawn(this.id, launch);
    if (typeof started !== 'number') return started;
    this.pid = started;
    this.isActive = true;
    return undefined;
  }

  /** Undefined while the process lives. */
  takeStatus() {
    return this.pid === undefined ? undefined : native.takeStatus(this.pid);
  }

  onReady() {
    const status = this.takeStatus();
    if (status) this.onExit(status);
  }

  /** @param {number} signal @returns {[code: string, errno: number] | undefined} */
  kill(signal) {
    return this.pid === undefined ? ['ESRCH', -3] : kill(this.pid, signal);
  }
}

/** `process.execPath` is the same on every machine, so it stands for the `node` on our `PATH`. @param {native.Launch} launch */
function preferOwnNode(launch) {
  const { execPath, env } = processObject.get();
  if (launch.file !== execPath) return undefined;
  const { existsSync } = /** @type {any} */ (require('../fs/index.js'));
  launch.file =
    `${env.PATH}`
      .split(':')
      .map((folder) => resolve(folder, 'node'))
      .find(existsSync) ?? execPath;
  return undefined;
}

/** @param {native.Launch} launch @returns {keyof ERRNO | undefined} */
function simulate(launch) {
  const [user, group] = require('../fs.native').identity();
  if (user !== 0 && ((launch.uid ?? user) !== user || (launch.gid ?? group) !== group)) return 'EPERM';
  const searchPath = launch.environment.findLast(([name]) => name === 'PATH')?.[1];
  const found = require('./programs.js').findProgram(launch.file, launch.args.slice(1), launch.cwd, searchPath);
  if (typeof found === 'string') return found;
  launch.program = found;
  return undefined;
}

/** @param {Failure} failure @param {string} syscall @param {import('./options.js').Options} [options] */
function spawnError({ code, errno }, syscall, options) {
  const call = options ? `${syscall} ${options.file}` : syscall;
  const details = options && { path: options.file, spawnargs: options.args?.slice(1) ?? [] };
  return Object.assign(new Error(`${call} ${code}`), { errno, code, syscall: call }, details);
}

module.exports = { ProcessHandle, spawnError };
