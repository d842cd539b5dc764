'use strict';
// Where the events of a test process go: to the reporters that its flags name, or to the process that has started it.

const { queueMicrotask } = require('#web/runtime.native');
const { invalidArgValue } = require('../internal/errors.js');
const processObject = require('../internal/process-object.js');
const { profile } = require('../internal/profile.js');
const { nextTick } = require('../ticks.native');
const { valuesOf } = require('./flags.js');

/** @import { Event, Format, Sink } from './events.js' */

/** @type {Record<string, () => Format>} */
const FORMATS = {
  dot: () => require('./formats/spec.js').dot(),
  junit: () => require('./formats/junit.js').junit(),
  spec: () => require('./formats/spec.js').spec(),
  tap: () => require('./formats/tap.js').tap(),
};

/** @param {string} destination @returns {(text: string) => void} */
function writerTo(destination) {
  const process = processObject.get();
  if (destination === 'stdout' || destination === 'stderr')
    return (text) => void (text && process[destination].write(text));
  const { appendFileSync, writeFileSync } = process.getBuiltinModule('fs');
  writeFileSync(destination, '');
  return (text) => appendFileSync(destination, text);
}

/** Node's stream starts to flow in a tick. @param {Format} format @param {(text: string) => void} write @returns {Sink} */
function sinkOfFormat(format, write) {
  /** @type {string[] | undefined} */
  let held = [format.head ?? ''];
  const flow = () => {
    const texts = held ?? [];
    held = undefined;
    texts.forEach((text) => write(text));
  };
  queueMicrotask(() => nextTick(flow));
  return (event) => {
    const text = event ? format.add(event) : format.end();
    if (held) held.push(text);
    else write(text);
    if (!event) flow();
  };
}

/** @param {string} specifier @param {(text: string) => void} write @returns {Sink} */
function sinkOfModule(specifier, write) {
  const events = new (processObject.get().getBuiltinModule('stream').Readable)({ objectMode: true, read() {} });
  require('../modules/import.js')
    .importDynamically(specifier, undefined, {})
    .then((/** @type {any} */ { default: reporter }) => {
      const isClass = Object.hasOwn(reporter?.prototype ?? {}, 'constructor');
      events.compose(isClass ? new reporter() : reporter).on('data', write);
    });
  return (event) => void events.push(event);
}

/** @returns {Sink} */
function sinkOfProcess() {
  if (processObject.get().env.NODE_TEST_CONTEXT === 'child-v8') return require('./wire.js').send;
  const [given, destinations] = [valuesOf('--test-reporter'), valuesOf('--test-reporter-destination')];
  const names = given.length > 0 ? given : [profile.reportsAsTap ? 'tap' : 'spec'];
  if (names.length === 1 && destinations.length === 0) destinations.push('stdout');
  if (names.length !== destinations.length)
    throw invalidArgValue('--test-reporter', names, "must match the number of specified '--test-reporter-destination'");
  const sinks = names.map((name, index) => {
    const write = writerTo(destinations[index]);
    return Object.hasOwn(FORMATS, name) ? sinkOfFormat(FORMATS[name](), write) : sinkOfModule(name, write);
  });
  return (event) => sinks.forEach((sink) => sink(event));
}

module.exports = { FORMATS, sinkOfProcess };
