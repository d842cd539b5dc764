'use strict';
// `node:test/reporters`.

const { absentFunctions } = require('../modules/absent.js');
const { FORMATS } = require('./output.js');

/** @import { Event } from './events.js' */

/** @param {string} name */
const generatorOf = (name) =>
  /** @param {AsyncIterable<Event>} events */
  async function* (events) {
    const format = FORMATS[name]();
    if (format.head) yield format.head;
    for await (const event of events) yield* [format.add(event)].filter(Boolean);
    yield* [format.end()].filter(Boolean);
  };

/** It is a stream, which is made with `new` or without. @param {AsyncIterable<Event>} [events] */
function spec(events) {
  return events?.[Symbol.asyncIterator]
    ? generatorOf('spec')(events)
    : require('../stream/compose.js').duplexFrom(generatorOf('spec'));
}

module.exports = {
  dot: generatorOf('dot'),
  junit: generatorOf('junit'),
  spec,
  tap: generatorOf('tap'),
  ...absentFunctions('test/reporters', ['lcov']),
};
