'use strict';
// How a process starts and ends, and what an uncaught exception does to it.

const { promiseThen } = require('#web/intrinsics.js');
const { placeOf, printUncaught, write } = require('#web/runtime.native');
const processObject = require('../internal/process-object.js');
const native = require('../process.native');

/** @import { Place } from '#web/runtime.native' */

const UNCAUGHT_EXCEPTION = 1;
const HANDLER_IS_NO_FUNCTION = 6;
const EXCEPTION_IN_HANDLER = 7;
const UNSETTLED_TOP_LEVEL_AWAIT = 13;

const status = {
  /** @type {number | undefined} */
  code: undefined,
  isExiting: false,
  isMainModulePending: false,
  isInMainScript: false,

  /** @param {any} given */
  setCode(given) {
    const code =
      typeof given === 'string' && given !== '' && !Number.isNaN(Number(given)) ? Number(given) : (given ?? undefined);
    if (code !== undefined && !Number.isInteger(code)) require('../internal/validate.js').validateInteger(code, 'code');
    this.code = code;
  },
};

const exitStatus = () => status.code ?? 0;

/** What a worker does otherwise, and what a program may ask for. */
const hooks = {
  /** Takes the place of printing a fatal error. @type {((error: unknown) => void) | undefined} */
  reportFatal: undefined,
  /** Takes the place of the `uncaughtException` event. @type {((error: unknown) => void) | undefined} */
  capture: undefined,
  /** Comes before the `beforeExit` event, and may end the run. @type {(() => void) | undefined} */
  beforeExit: undefined,
  /** Comes before the `uncaughtException` event, and is true if it takes the error. @type {((error: unknown) => boolean) | undefined} */
  takeInDomain: undefined,
  /** Follows an uncaught exception that a listener has taken. @type {(() => void) | undefined} */
  afterHandled: undefined,
  /** Calls the `destroy` hooks that are due. @type {(() => void) | undefined} */
  emitDestroyed: undefined,
  /** Set once async ids are in use: wraps a callback in a new resource. @type {((type: string, callback: Function) => Function) | undefined} */
  inResource: undefined,
};

/** @param {(run: () => Promise<unknown> | undefined) => Promise<unknown> | undefined} [launch] A harness's. */
function start(launch) {
  if (native.nodeFlags().length > 0 || native.variable('NODE_OPTIONS') || native.variable('NODE_PATH')) {
    require('./flags.js').obeyProcessFlags();
  }
  const { runMain, runSource } = require('../modules/main.js');
  const [name, source] = native.entry();
  const run = () => (source === undefined ? runMain(name) : runSource(name, source));
  status.isInMainScript = true;
  try {
    awaitMain(launch ? launch(run) : run());
  } finally {
    status.isInMainScript = false;
  }
}

/** @param {Promise<unknown> | undefined} evaluation Of the main module, if that is an ES module. */
function awaitMain(evaluation) {
  if (!evaluation) return;
  status.isMainModulePending = true;
  promiseThen(
    evaluation,
    () => (status.isMainModulePending = false),
    (error) => {
      status.isMainModulePending = false;
      handleUncaught(error, placeOf(error), 'unhandledRejection');
    },
  );
}

function emitBeforeExit() {
  hooks.emitDestroyed?.();
  hooks.beforeExit?.();
  processObject.get().emit('beforeExit', status.code ?? 0);
}

function emitExit() {
  if (status.isMainModulePending && status.code === undefined) {
    write(2, `Warning: Detected unsettled top-level await in ${native.entry()[0]} or a module that it imports\n`);
    status.code = UNSETTLED_TOP_LEVEL_AWAIT;
  }
  emitExitOnce();
}

function emitExitOnce() {
  if (status.isExiting) return;
  status.isExiting = true;
  processObject.get().emit('exit', status.code ?? 0);
}

/** @param {unknown[]} code */
function exit(...code) {
  if (code.length > 0) status.setCode(code[0]);
  emitExitOnce();
  processObject.get().reallyExit(status.code ?? 0);
}

/**
 * Returns only if a listener has taken the error.
 * @param {unknown} error
 * @param {Place | undefined} place
 * @param {'uncaughtException' | 'unhandledRejection'} origin
 */
function handleUncaught(error, place, origin) {
  const process = processObject.get();
  if (typeof process._fatalException !== 'function') return die(error, place, HANDLER_IS_NO_FUNCTION);
  try {
    if (process._fatalException(error, origin === 'unhandledRejection') !== false) return;
  } catch (second) {
    if (!hooks.reportFatal) die(second, placeOf(second), EXCEPTION_IN_HANDLER);
    error = second;
    exitAfterError();
  }
  die(error, place, status.code ?? UNCAUGHT_EXCEPTION);
}

/**
 * `process._fatalException`, which packages wrap. True if a listener has taken the error.
 * @param {unknown} error
 * @param {boolean} [isFromPromise]
 */
function fatalException(error, isFromPromise) {
  const process = processObject.get();
  const origin = isFromPromise ? 'unhandledRejection' : 'uncaughtException';
  process.emit('uncaughtExceptionMonitor', error, origin);
  const isTaken = hooks.takeInDomain?.(error);
  const { capture } = hooks;
  if (!isTaken) capture?.(error);
  if (!isTaken && !capture && !process.emit('uncaughtException', error, origin)) {
    exitAfterError();
    return false;
  }
  hooks.afterHandled?.();
  // The ticks that the throw has cut short need a callback to follow.
  require('../timers.native').setImmediate(() => {});
  return true;
}

function exitAfterError() {
  if (!status.isExiting) status.code = UNCAUGHT_EXCEPTION;
  try {
    emitExitOnce();
  } catch {
    // The first error is the one to show.
  }
}

/** @param {unknown} error @param {Place | undefined} place @param {number} code */
function die(error, place, code) {
  if (hooks.reportFatal) hooks.reportFatal(error);
  else printUncaught(require('../internal/describe-error.js').describeUncaught(error), place);
  native.exit(code);
}

module.exports = {
  awaitMain,
  die,
  emitBeforeExit,
  emitExit,
  exit,
  exitAfterError,
  exitStatus,
  fatalException,
  handleUncaught,
  hooks,
  start,
  status,
};
