'use strict';
// Which tests are to run, and who hears of them. As it stands here, all run as under `node FILE`. `everytick test` puts
// its own plan in the place of each member.

/** A test that can be run by itself. */
class Entry {
  isWanted = true;

  /** @param {string[]} _path @param {object} test @param {boolean} _isMocha */
  constructor(_path, test, _isMocha) {
    this.test = test;
  }

  /** @type {(runsBody: boolean) => boolean} False if the runner is to stop for good. */
  begin = () => true;
  /** @type {(status: 'excluded' | 'passed' | 'skipped' | 'todo', reason?: string) => void} */
  report = () => {};
  /** @type {(error: unknown, where?: string) => void} */
  fail = () => {};
}

module.exports = {
  /** @type {{ mode?: 'nothing' | 'everything' | 'alone' | 'with earlier', timeout?: number, honoursOnly: boolean }} */
  settings: { honoursOnly: true },
  Entry,
  /** @type {() => Entry | undefined} */
  chosen: () => undefined,
  /** @type {(proceed: () => void) => void} */
  delayTeardown: (proceed) => proceed(),
  /** @type {(error: unknown, where?: string) => void} */
  failFile() {},
  endSoon() {},
};
