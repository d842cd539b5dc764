'use strict';
/** @import { Hooks } from './types.js' */

/** Stamps changed files as a file system with a coarse clock does. @param {Hooks} hooks */
function coarsenFileTimes(hooks) {
  const [fs, start, tick] = [require('node:fs'), Date.now(), 1000];

  /** @param {any} stats */
  function coarsen(stats) {
    for (const name of ['atime', 'mtime', 'ctime', 'birthtime']) {
      const time = Number(stats?.[`${name}Ms`]);
      if (!(time > start && time < Date.now() + tick)) continue;
      const coarse = time - (time % tick);
      const asBigInts = { [`${name}Ms`]: BigInt(coarse), [`${name}Ns`]: BigInt(coarse) * 1_000_000n };
      Object.assign(stats, stats[`${name}Ns`] ? asBigInts : { [`${name}Ms`]: coarse }, { [name]: new Date(coarse) });
    }
    return stats;
  }

  for (const name of ['stat', 'lstat', 'fstat']) {
    hooks.wrap(fs, `${name}Sync`, (own, given) => coarsen(own(...given)));
    hooks.wrap(fs.promises, name, (own, given) => own(...given).then(coarsen));
    hooks.wrap(fs, name, (own, given) =>
      own(...given.slice(0, -1), (/** @type {unknown[]} */ ...all) => (coarsen(all[1]), given.at(-1)(...all))),
    );
  }
  require('node:module').syncBuiltinESMExports();
}

module.exports = coarsenFileTimes;
