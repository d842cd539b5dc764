'use strict';
// An error is shown as its stack, corrected for its class and with repeats folded, then whatever that leaves out.

const { apply } = require('../intrinsics.js');
const { indentFollowingLines } = require('./text.js');

/** @typedef {import('./printer.js').Printer} Printer */
/** @typedef {import('./printer.js').Key} Key */

const FRAME_START = '\n    at';
const MIN_SHARED_FRAMES = 4;
const MIN_REPEATED_FRAMES = 3;
const LONGEST_UNFOLDED_STACK = 10;

/**
 * A getter that throws must not hide the error that is being shown.
 * @param {object} error
 * @param {string} key
 * @returns {unknown}
 */
function read(error, key) {
  try {
    return Reflect.get(error, key);
  } catch {
    return undefined;
  }
}

/**
 * @param {Printer} printer
 * @param {Error} error
 */
function stackOf(printer, error) {
  const stack = read(error, 'stack');
  if (stack && typeof stack === 'string') return stack;
  let summary;
  try {
    summary = apply(Error.prototype.toString, error, []);
  } catch {
    summary = apply(Object.prototype.toString, error, []);
  }
  if (!stack) return summary;
  printer.ancestors.push(error);
  const shown = printer.nested(stack, 0, 4);
  printer.ancestors.pop();
  return `${summary}\n    ${shown}`;
}

/**
 * Puts the class's name at the head of a stack that names only the error that it extends.
 * @param {string} stack
 * @param {import('./naming.js').Name} name
 * @param {string} errorName
 */
function withClassName(stack, name, errorName) {
  let stated = errorName;
  if (name.className === null) {
    stated = /^[A-Z][\w [\]()-]+(?=:|\n {4}at)|^[\w-]*Error$/.exec(stack)?.[0] ?? '';
    if (stated === '') return `${name.label('Error')}: ${stack}`;
  } else if (
    !stated.endsWith('Error') ||
    !stack.startsWith(stated) ||
    !['', ':', '\n'].includes(stack.charAt(stated.length))
  ) {
    return stack;
  }
  const label = name.label(stated);
  return (label.includes(stated) ? label : `${label} [${stated}]`) + stack.slice(stated.length);
}

/**
 * @param {Printer} printer
 * @param {string[]} frames Changed in place.
 * @param {unknown} cause
 */
function foldFramesSharedWithCause(printer, frames, cause) {
  const stack = cause instanceof Error ? read(cause, 'stack') : undefined;
  if (typeof stack !== 'string' || !stack.includes(FRAME_START)) return;
  const causeFrames = stack.slice(stack.indexOf(FRAME_START) + 1).split('\n');
  for (const [start, frame] of frames.entries()) {
    const causeStart = causeFrames.indexOf(frame);
    if (causeStart === -1) continue;
    let shared = 1;
    while (start + shared < frames.length && frames[start + shared] === causeFrames[causeStart + shared]) shared++;
    if (shared < MIN_SHARED_FRAMES) continue;
    frames.splice(
      start + 1,
      shared - 2,
      printer.style(`    ... ${shared - 2} lines matching cause stack trace ...`, 'undefined'),
    );
    return;
  }
}

/**
 * The shortest block of frames at `start` that recursion has repeated enough to be worth folding.
 * @param {string[]} frames
 * @param {number} start
 */
function findRepeat(frames, start) {
  for (let size = 1; start + 2 * size <= frames.length; size++) {
    let matching = 0;
    while (start + size + matching < frames.length && frames[start + matching] === frames[start + size + matching])
      matching++;
    const times = Math.floor(matching / size);
    if (times * size >= MIN_REPEATED_FRAMES) return { size, times };
  }
  return undefined;
}

/**
 * @param {Printer} printer
 * @param {string[]} frames Changed in place.
 */
function foldRecursion(printer, frames) {
  if (frames.length <= LONGEST_UNFOLDED_STACK) return;
  for (let start = 0; start < frames.length; start++) {
    const repeat = findRepeat(frames, start);
    if (repeat === undefined) continue;
    const { size, times } = repeat;
    const extent = times === 1 ? 'lines ' : `${size} lines ${times} times`;
    const note = `    ... collapsed ${size * times} duplicate lines matching above ${extent}...`;
    frames.splice(start + size, size * times, printer.style(note, 'undefined'));
    start += size;
  }
}

/**
 * Dims the runtime's frames and underlines the names of packages.
 * @param {Printer} printer
 * @param {string} frame
 */
function highlightFrame(printer, frame) {
  if (/^ {4}at (?:[^/\\(]+ \()?node:.+:\d+:\d+\)?$/.test(frame)) return printer.style(frame, 'undefined');
  return frame.replace(/(?<=[/\\]node_modules[/\\])(?:@[^/\\]+[/\\])?[^/\\]+/g, (name) =>
    printer.style(name, 'module'),
  );
}

/**
 * @param {Printer} printer
 * @param {Error} error
 * @param {string} stack
 */
function tidyStack(printer, error, stack) {
  // The message may itself hold what looks like a frame.
  const message = read(error, 'message');
  const messageEnd =
    typeof message === 'string' && stack.indexOf(message) > 0 ? stack.indexOf(message) + message.length : 0;
  const framesStart = stack.indexOf(FRAME_START, messageEnd);
  if (framesStart === -1) return `[${stack}]`;
  const frames = stack.slice(framesStart + 1).split('\n');
  foldFramesSharedWithCause(printer, frames, read(error, 'cause'));
  foldRecursion(printer, frames);
  const shown = printer.settings.colors ? frames.map((frame) => highlightFrame(printer, frame)) : frames;
  return `${stack.slice(0, framesStart)}\n${shown.join('\n')}`;
}

/**
 * @param {Printer} printer
 * @param {Error} error
 * @param {import('./naming.js').Name} name
 * @param {Key[]} ownKeys
 * @returns {import('./shapes.js').Shape}
 */
function errorShape(printer, error, name, ownKeys) {
  const stack = stackOf(printer, error);
  /** @param {Key} key */
  const isSaidByStack = (key) => {
    if (key !== 'name' && key !== 'message' && key !== 'stack') return false;
    const value = read(error, key);
    return typeof value !== 'string' || stack.includes(value);
  };
  const keys = printer.settings.showHidden ? ownKeys : ownKeys.filter((key) => !isSaidByStack(key));
  if (Object.hasOwn(error, 'cause') && !keys.includes('cause')) keys.push('cause');
  if (Object.hasOwn(error, 'errors') && Array.isArray(read(error, 'errors')) && !keys.includes('errors'))
    keys.push('errors');

  const named = withClassName(stack, name, String(read(error, 'name') ?? 'Error'));
  const heading = indentFollowingLines(tidyStack(printer, error, named), printer.indentation);
  return { heading, open: '{', keys, alone: heading };
}

module.exports = { errorShape };
