'use strict';
// What the user does in a scenario. Each action is the whole of one task, and fires trusted events.

const { findPoint, scopeOfPage, toLocator } = require('./input/targeting.js');

/**
 * @typedef {[problem: string, mayPass: boolean]} Obstacle The problem is worded to follow "input step 3".
 * @typedef {(...given: string[]) => Obstacle | string | void} Action A string follows "cannot", and will not pass.
 */

const keyboard = () => require('./input/keyboard.js');
const fields = () => require('./input/fields.js');
const top = () => require('./navigation/top.js');

/** @param {string} json @returns {Obstacle | undefined} */
function check(json) {
  const problem = require('./scenario/expectations.js').whyUnmet(JSON.parse(json), scopeOfPage());
  return problem === undefined ? undefined : [problem, true];
}

/** @type {Record<string, Action>} */
const ACTIONS = {
  .../** @type {Record<string, any>} */ (require('./input/mouse.js')),
  typeKey: (character) => keyboard().typeKey(character),
  pressKeys: (names) => keyboard().pressKeys(names),
  fill: (target, text) => fields().fill(toLocator(target), text),
  select: (target, ...values) => fields().select(toLocator(target), values),
  focus: (target) => fields().focusOn(toLocator(target)),
  resize: (width, height) => require('./rendering/viewport.js').resizeWindow(+width, +height),
  goTo: (url) => top().goTo(url),
  traverse: (delta) => top().traverse(+delta),
  check,
};

/** What would keep each action from being done now. Any other is always possible. @type {Record<string, Action | undefined>} */
const PROBES = {
  pressOn: (target) => obstacleIn(findPoint(toLocator(target), 'click')),
  moveAndPress: (target) => obstacleIn(findPoint(toLocator(target), 'press')),
  moveTo: (target, purpose) => obstacleIn(findPoint(toLocator(target), /** @type {any} */ (purpose))),
  fill: (target) => obstacleIn(fields().findField(toLocator(target))),
  select: (target, ...values) => obstacleIn(fields().findChoice(toLocator(target), values)),
  focus: (target) => obstacleIn(fields().findFocusable(toLocator(target))),
  check,
};

/** @param {object | Obstacle} found */
const obstacleIn = (found) => (Array.isArray(found) ? /** @type {Obstacle} */ (found) : undefined);

/** @param {Action | undefined} action @param {string[]} given @returns {Obstacle | undefined} */
function attempt(action, given) {
  try {
    const problem = action?.(...given);
    return typeof problem === 'string' ? [`cannot ${problem}`, false] : (problem ?? undefined);
  } catch (error) {
    if (error?.name !== 'SyntaxError') throw error;
    return [`has a selector or a pattern that is not valid: ${error.message}`, false];
  }
}

module.exports = {
  perform: (/** @type {string} */ name, /** @type {string[]} */ given) => attempt(ACTIONS[name], given),
  probe: (/** @type {string} */ name, /** @type {string[]} */ given) => attempt(PROBES[name], given),
};
