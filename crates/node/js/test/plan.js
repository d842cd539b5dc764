'use strict';
// Which tests are to run, and who hears of them. As it stands here, all run as under `node FILE`. `everytick test` puts
// its own plan in the place of each member.

/** A test that can be run by itself. */
class Entry {
  isWanted = true;

  /** @param {string[]} _path @param {object} test */
  constructor(_path, test) {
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
  /** @type {{ timeout?: number, honoursOnly: boolean }} */
  settings: { honoursOnly: true },
  isPlanned: false,
  /** @type {() => 'nothing' | 'everything' | 'alone' | 'with earlier'} */
  mode: () => 'everything',
  /** @type {(path: string[]) => boolean} Whether a pattern of names leaves out the test with these suites and name. */
  isFiltered: () => false,
  Entry,
  /** @type {() => Entry | undefined} */
  chosen: () => undefined,
  /** @type {(proceed: () => void) => void} */
  delayTeardown: (proceed) => proceed(),
  /** @type {(error: unknown, where?: string) => void} */
  failFile() {},
  endSoon() {},
};
