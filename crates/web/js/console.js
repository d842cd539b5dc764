'use strict';
// The console of both hosts. Only logging is here; the rarer methods load on first use.

const { formatList } = require('./inspect/format.js');

/**
 * @typedef {object} ConsoleSetup
 * @property {(text: string) => void} stdout
 * @property {(text: string) => void} stderr
 * @property {'node' | 'browser'} flavour
 * @property {(message: string) => void} [warnOfLabel] Reports a misused label. By default it is a line on stderr.
 * @property {(channel: Channel) => import('./inspect/index.js').InspectOptions | undefined} [inspectOptions]
 * @property {number} [groupIndentation]
 * @property {(method: string, args: unknown[]) => unknown} [onCall]
 */
/** @typedef {'stdout' | 'stderr'} Channel */
/** @typedef {Record<string, (...args: any[]) => any>} ConsoleMethods */

/** What one console remembers between calls. */
class ConsoleState {
  indentation = '';
  /** @type {Map<string, number> | undefined} */
  counts;
  /** @type {Map<string, number> | undefined} */
  startTimes;

  /**
   * @param {ConsoleSetup} setup
   * @param {ConsoleMethods} methods The object that the program holds, and may have patched.
   */
  constructor(setup, methods) {
    this.setup = setup;
    this.methods = methods;
  }

  /**
   * @param {Channel} channel
   * @param {unknown[]} args
   */
  format(channel, args) {
    return formatList(this.setup.flavour, this.setup.inspectOptions?.(channel), args);
  }

  /**
   * @param {Channel} channel
   * @param {unknown[]} args
   */
  print(channel, args) {
    const text = this.format(channel, args);
    const { indentation } = this;
    this.setup[channel](
      indentation === '' ? `${text}\n` : `${indentation}${text.replaceAll('\n', `\n${indentation}`)}\n`,
    );
  }
}

const rare = () => require('./console/methods.js');

/**
 * @param {ConsoleSetup} setup
 * @param {ConsoleMethods} [holder] The object that the methods will end up on, if not the one returned.
 * @returns {ConsoleMethods}
 */
function createConsole(setup, holder) {
  // In a page, libraries print their own notices with `info` and `debug`, so those go to stderr.
  const infoChannel = setup.flavour === 'browser' ? 'stderr' : 'stdout';
  /** @param {string} method @param {Channel} channel @param {unknown[]} args */
  function log(method, channel, args) {
    setup.onCall?.(method, args);
    state.print(channel, args);
  }
  /** @type {ConsoleMethods} */
  const methods = {
    log: (...args) => log('log', 'stdout', args),
    info: (...args) => log('info', infoChannel, args),
    debug: (...args) => log('debug', infoChannel, args),
    warn: (...args) => log('warn', 'stderr', args),
    error: (...args) => log('error', 'stderr', args),
    dir: (...args) => rare().dir(state, args[0], args[1]),
    time: (...args) => rare().time(state, args[0]),
    timeEnd: (...args) => rare().timeEnd(state, args[0]),
    timeLog: (...args) => rare().timeLog(state, args[0], args.slice(1)),
    trace: (...args) => rare().trace(state, args),
    assert: (...args) => (args[0] ? undefined : rare().failAssertion(state, args.slice(1))),
    // Output that has been printed cannot be cleared.
    clear: () => {},
    count: (...args) => rare().count(state, args[0]),
    countReset: (...args) => rare().countReset(state, args[0]),
    group: (...args) => rare().group(state, args),
    groupEnd: () => rare().groupEnd(state),
    table: (...args) => rare().table(state, args[0], args[1]),
    dirxml: (...args) => state.print('stdout', args),
    groupCollapsed: (...args) => rare().group(state, args),
    // These matter only to an attached profiler.
    profile: () => {},
    profileEnd: () => {},
    timeStamp: () => {},
  };
  const state = new ConsoleState(setup, holder ?? methods);
  return Object.defineProperty(methods, Symbol.toStringTag, { value: 'console', configurable: true });
}

module.exports = { ConsoleState, createConsole };
