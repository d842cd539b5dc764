'use strict';
/** @import { Hooks, Rule } from './types.js' */

/** Makes file operations start or finish late, as a slow disk does. @param {Hooks} hooks */
function delayFiles(hooks) {
  const fs = require('node:fs');
  const same = `access chmod chown close fchmod fchown fdatasync fstat fsync ftruncate lchown link lstat mkdir mkdtemp
    open opendir read readdir readlink rename rmdir stat symlink unlink write`.split(/\s+/);
  const calls = {
    ...Object.fromEntries(same.map((name) => [name, name])),
    ...Object.fromEntries(['readFile', 'readv'].map((name) => [name, 'read'])),
    ...Object.fromEntries(['writeFile', 'appendFile', 'writev'].map((name) => [name, 'write'])),
    copyFile: 'copy',
    utimes: 'utime',
    futimes: 'futime',
  };
  /** For each rule: whether its call has finished, or else what waits for that. @type {(true | (() => void))[]} */
  const turns = [];
  let isNested = false;

  /** @param {Rule} rule @param {() => void} start */
  function takeTurn(rule, start) {
    const above = hooks.rules.indexOf(rule) - 1;
    if (!hooks.rules[above]?.inTurn || turns[above] === true) return start();
    let hasStarted = false;
    const startOnce = () => void (hasStarted || ((hasStarted = true), start()));
    turns[above] = () => hooks.later(1, startOnce);
    hooks.later(300, startOnce);
  }

  /** @param {Rule[]} found @param {any[]} given @param {(done: Function) => void} perform @param {Function} callback */
  function delay(found, [path, data, options], perform, callback) {
    const { startLate, writeLate, finishLate, pauseAfterCallback } = hooks.begin(found);
    const inTurn = found.find((rule) => rule.inTurn);
    /** @param {unknown[]} results */
    const done = (...results) =>
      hooks.later(finishLate, () => {
        const waiting = inTurn && turns[hooks.rules.indexOf(inTurn)];
        if (inTurn) turns[hooks.rules.indexOf(inTurn)] = true;
        if (typeof waiting === 'function') waiting();
        hooks.pauseAfterTask(pauseAfterCallback);
        callback(...results);
      });
    if (!writeLate || typeof path !== 'string') {
      return inTurn ? takeTurn(inTurn, () => perform(done)) : hooks.later(startLate, () => perform(done));
    }
    fs.open(path, options?.flag ?? 'w', options?.mode, (error, fd) => {
      if (error) return done(error);
      hooks.later(writeLate, () => (fs.writeFileSync(fd, data, options), fs.closeSync(fd), done(null)));
    });
  }

  /** @param {object} owner @param {Record<string, string>} names */
  function watch(owner, names) {
    for (const [name, call] of Object.entries(names)) {
      hooks.wrap(owner, name, (own, given) => {
        const places = isNested ? [] : [...new Set([hooks.site(), hooks.caller() ?? hooks.tick()])];
        const found = places.flatMap((at) => hooks.rulesOf(call, at));
        /** @param {unknown[]} values */
        function perform(...values) {
          try {
            isNested = true;
            return own(...values);
          } finally {
            isNested = false;
          }
        }
        if (found.length === 0) return perform(...given);
        const values = owner === fs ? given.slice(0, -1) : given;
        const file = name === 'writeFile' ? values : [];
        if (owner === fs) return delay(found, file, (done) => perform(...values, done), given.at(-1));
        return new Promise((resolve, reject) => {
          const start = (/** @type {any} */ done) => perform(...given).then(done.bind(null, null), done);
          delay(found, file, start, (/** @type {any[]} */ ...all) => (all[0] ? reject(all[0]) : resolve(all[1])));
        });
      });
    }
  }

  const ofHandle = { ...calls, stat: 'fstat', sync: 'fsync', truncate: 'ftruncate' };
  hooks.wrap(fs.promises, 'open', (own, given) =>
    own(...given).then((/** @type {any} */ file) => (watch(file, ofHandle), file)),
  );
  watch(fs, calls);
  watch(fs.promises, { ...calls, realpath: 'realpath' });
  require('node:module').syncBuiltinESMExports();
}

module.exports = delayFiles;
