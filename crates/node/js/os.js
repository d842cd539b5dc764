'use strict';
// `node:os`. It describes one fixed machine, so that a run is the same wherever it is made. Only a real run
// counts the real cores.

const { parallelism } = require('./process.native');

const MEMORY = 8 * 2 ** 30;
const UPTIME_AT_START = 3600;

const currentProcess = () => require('./process.js');

function tmpdir() {
  const { env } = currentProcess();
  const folder = env.TMPDIR || env.TMP || env.TEMP || '/tmp';
  return folder.length > 1 && folder.endsWith('/') ? folder.slice(0, -1) : folder;
}

const homedir = () => currentProcess().env.HOME ?? '/';

function userInfo() {
  const { env } = currentProcess();
  const [uid, gid] = require('./fs.native').identity();
  return { __proto__: null, uid, gid, username: env.USER ?? 'user', homedir: homedir(), shell: env.SHELL ?? null };
}

function cpus() {
  const core = () => ({ model: 'Simulated CPU', speed: 3000, times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 } });
  return Array.from({ length: parallelism() }, core);
}

function networkInterfaces() {
  const shared = { mac: '00:00:00:00:00:00', internal: true };
  return {
    lo: [
      { address: '127.0.0.1', netmask: '255.0.0.0', family: 'IPv4', ...shared, cidr: '127.0.0.1/8' },
      { address: '::1', netmask: `${'ffff:'.repeat(7)}ffff`, family: 'IPv6', ...shared, cidr: '::1/128', scopeid: 0 },
    ],
  };
}

/** Functions that also stand for their value in a string, as in `${os.tmpdir}`. */
const facts = {
  arch: () => currentProcess().arch,
  availableParallelism: () => parallelism(),
  endianness: () => 'LE',
  freemem: () => MEMORY / 2,
  homedir,
  hostname: () => 'localhost',
  machine: () => (currentProcess().arch === 'arm64' ? 'aarch64' : 'x86_64'),
  platform: () => currentProcess().platform,
  release: () => '6.12.0',
  tmpdir,
  totalmem: () => MEMORY,
  type: () => 'Linux',
  uptime: () => UPTIME_AT_START + Math.floor(require('#web/runtime.native').now() / 10) / 100,
  version: () => '#1 SMP',
};
for (const fact of Object.values(facts)) Object.assign(fact, { [Symbol.toPrimitive]: fact });

module.exports = {
  ...facts,
  cpus,
  getPriority: () => 0,
  loadavg: () => [0, 0, 0],
  networkInterfaces,
  setPriority: () =>
    require('#web/runtime.native').unsupported('os.setPriority', 'a simulated process has no priority'),
  userInfo,
  get constants() {
    return require('./os/constants.js');
  },
  EOL: '\n',
  devNull: '/dev/null',
};
