'use strict';
// Starts Node in a simulated child process.

const native = require('../child_process.native');
const { options } = require('../internal/options.js');
const processObject = require('../internal/process-object.js');
const { relative } = require('../path.js');
const { args, entry } = require('../process.native');
const lifecycle = require('../process/lifecycle.js');

const KEEPS_CHANNEL_OPEN = ['message', 'disconnect'];

/** @param {import('./child-process.js').Child} process */
function openChannelToParent(process) {
  const { NODE_CHANNEL_FD: fd, NODE_CHANNEL_SERIALIZATION_MODE: serialization = 'json' } = process.env;
  if (fd === undefined) return;
  delete process.env.NODE_CHANNEL_FD;
  delete process.env.NODE_CHANNEL_SERIALIZATION_MODE;
  const handle = new (require('../net/handles.js').Connection)();
  if (!native.openDescriptor(handle.id, Number(fd))) return handle.close();
  handle.referenced = false;
  const setNeeded = require('./channel.js').openChannel(process, handle, serialization, () => {});
  let listeners = 0;
  for (const [event, change] of Object.entries({ newListener: 1, removeListener: -1 })) {
    process.on(event, (name) => KEEPS_CHANNEL_OPEN.includes(name) && setNeeded((listeners += change) > 0));
  }
}

/** A script in standard input runs once all of it has come. */
function runInput() {
  const source = /** @type {any} */ (require('../fs/index.js')).readFileSync(0, 'utf8');
  return require('../modules/main.js').runSource('[stdin]', source);
}

function main() {
  const process = processObject.get();
  process.argv0 = native.invocation()?.[0];
  openChannelToParent(process);
  lifecycle.start((run) => {
    const [name] = entry();
    if (!options.runsTests) return name === '[stdin]' ? runInput() : run();
    return require('../test/run.js').runCommand(name === '[stdin]' ? [] : [relative('.', name), ...args()]);
  });
}

module.exports = { main };
