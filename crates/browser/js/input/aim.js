'use strict';
// Where a step of a scenario points.

const { flatLineage } = require('../dom/components.native');
const tree = require('../dom/tree.native');
const { PAGE } = require('../dom/wrappers.js');
const { elementsUnder } = require('../style/geometry.js');
const { boundingRect } = require('../style/layout.native');
const { updateLayout } = require('../style/update.js');

/** @typedef {{ element: number, x: number, y: number }} Aim */

const MOST_IDS_SHOWN = 20;

/** @param {string} selector */
function describeMiss(selector) {
  const ids = tree.queryAll(PAGE, '[id]').map((element) => `#${tree.getAttribute(element, 'id')}`);
  const shown = ids.length > MOST_IDS_SHOWN ? [...ids.slice(0, MOST_IDS_SHOWN), '...'] : ids;
  const hint = ids.length > 0 ? `The page's ids are ${shown.join(', ')}` : 'No element of the page has an id';
  return `no element matches '${selector}' when it is to be clicked. ${hint}`;
}

/**
 * The middle of the first element that matches, and the part of that element which lies there. Text is measured only
 * roughly, so another element that seems to cover it is passed over.
 * @param {string} selector
 * @returns {Aim | string} or why there is none
 */
function aimAt(selector) {
  const problem = tree.selectorProblem(selector);
  if (problem)
    return `click: the selector '${selector}' uses :${problem}, which is not supported. Name the element by its id`;
  if (problem !== null) return `click: '${selector}' is not a valid CSS selector. An element with the id "go" is '#go'`;
  const named = tree.query(PAGE, selector);
  if (!named) return `click: ${describeMiss(selector)}`;
  updateLayout(false);
  const [left, top, width, height] = boundingRect(named) ?? [0, 0, 0, 0];
  const [x, y] = [left + width / 2, top + height / 2];
  const element = elementsUnder(PAGE, x, y, false).find((each) => flatLineage(each).includes(named)) ?? named;
  return { element, x, y };
}

module.exports = { aimAt };
