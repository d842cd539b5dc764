'use strict';
// Where a step of a scenario puts the mouse.

const { controlOf } = require('../controls/kinds.js');
const { pointer } = require('../events/pointer-capture.js');
const { notice } = require('../input.native');
const { computedValue, isRendered } = require('../style/cascade.native');
const { elementsUnder } = require('../style/geometry.js');
const { boundingRect, clientRects, clips } = require('../style/layout.native');
const { updateLayout } = require('../style/update.js');
const { flatInclusiveAncestors, flatSubtree, hasShadowRoots } = require('../tree/components.native');
const tree = require('../tree/tree.native');
const { ELEMENT_NODE, PAGE, findId, wrap } = require('../tree/wrappers.js');
const { pathTo } = require('./hover.js');

/**
 * @import { Locator } from '../scenario/locators.js'
 * @typedef {'click' | 'move' | 'press'} Purpose A `click` fires no move events, and the others begin with them.
 * @typedef {[problem: string, mayPass: boolean]} Obstacle
 */

const MAX_IDS_SHOWN = 20;

/** @type {Map<Locator, number[]>} By selector. If its element has lost its box, the mouse returns to this point. */
const formerPoints = new Map();

/** @param {string} selector */
function describeMiss(selector) {
  const ids = tree.queryAll(PAGE, '[id]').map((element) => `#${tree.getAttribute(element, 'id')}`);
  const shown = ids.length > MAX_IDS_SHOWN ? [...ids.slice(0, MAX_IDS_SHOWN), '...'] : ids;
  const hint = ids.length > 0 ? `The page's ids are ${shown.join(', ')}` : 'No element of the page has an id';
  return `no element matches '${selector}'. ${hint}`;
}

/** @param {number[]} rect */
const middleOf = ([x, y, width, height]) => [x + width / 2, y + height / 2];

/** @param {number[]} rect @param {number[]} point */
const holds = ([left, top, width, height], [x, y]) => x >= left && y >= top && x <= left + width && y <= top + height;

/** @param {number[]} rect @param {number[][]} areas @returns {number[]} with a negative size if nothing is left */
function within(rect, areas) {
  return areas.reduce(([x, y, width, height], area) => {
    const [left, top] = [Math.max(x, area[0]), Math.max(y, area[1])];
    return [left, top, Math.min(x + width, area[0] + area[2]) - left, Math.min(y + height, area[1] + area[3]) - top];
  }, rect);
}

/** @param {number} element @param {number[][]} areas The middle of its first fragment that shows in them. */
function visiblePoint(element, areas) {
  const parts = clientRects(element).map((rect) => within(rect, areas));
  const part = [1, 0].map((least) => parts.find(([, , width, height]) => width >= least && height >= least));
  const found = part[0] ?? part[1];
  return found && middleOf(found);
}

/** @param {number} element @param {string} alignment */
const scrollToShow = (element, alignment) =>
  require('../rendering/scrolling.js').scrollToShow(element, [alignment, alignment], 'instant');

/** @param {number} element Its middle, or else a visible part. Scrolls only if no part is visible. */
function pointForClick(element) {
  /** @param {[number, number[]]} clip */
  const isScrollable = ([box]) =>
    box === PAGE || /auto|scroll/.test(computedValue(box, 'overflow-x') + computedValue(box, 'overflow-y'));
  const aim = () => {
    const areas = clips(element).flatMap((clip) => (isScrollable(clip) ? [clip[1]] : []));
    const middle = middleOf(boundingRect(element) ?? []);
    const shows = clientRects(element).some((rect) => holds(within(rect, areas), middle));
    return shows ? middle : visiblePoint(element, areas);
  };
  if (!aim()) scrollToShow(element, 'if needed');
  return aim();
}

/** @param {number} element @param {boolean} presses Chooses the point that Puppeteer would. */
function pointForMove(element, presses) {
  const areas = () => clips(element).map((clip) => clip[1]);
  const aim = () => visiblePoint(element, areas().slice(-1));
  const whole = boundingRect(element) ?? [];
  if (`${within(whole, areas())}` !== `${whole}`) scrollToShow(element, 'center if needed');
  const [x, y] = aim() ?? [-1, -1];
  if (presses && !reaches(elementsUnder(PAGE, x, y, false)[0], element)) scrollToShow(element, 'center');
  return aim();
}

/** @param {number | undefined} hit @param {number} named Whether a press on `hit` reaches `named`. */
function reaches(hit, named) {
  const label = hit && tree.closest(hit, 'label');
  return !!hit && (pathTo(hit).flat().includes(named) || (!!label && controlOf(label) === named));
}

/** @param {string} json @returns {Locator} */
const toLocator = (json) => JSON.parse(json);

/** @returns {import('../scenario/locators.js').Scope} */
const scopeOfPage = () => ({ document: wrap(PAGE), hasShadowRoots: hasShadowRoots() });

/** @param {string} selector @returns {number | Obstacle} */
function findBySelector(selector) {
  const problem = tree.selectorProblem(selector);
  if (problem)
    return [
      `cannot click: the selector '${selector}' uses :${problem}, which is not supported. Name the element by its id`,
      false,
    ];
  if (problem !== null)
    return [`cannot click: '${selector}' is not a valid CSS selector. An element with the id "go" is '#go'`, false];
  const inShadow = () =>
    hasShadowRoots() && findId(require('../scenario/locators.js').locate(selector, scopeOfPage())[0]);
  return tree.query(PAGE, selector) || inShadow() || [`cannot click: ${describeMiss(selector)}`, true];
}

/** @param {Locator} locator @param {Purpose} purpose @returns {number | Obstacle} */
function findElement(locator, purpose) {
  if (typeof locator === 'string') return findBySelector(locator);
  const found = require('../scenario/locators.js').findActionable(locator, scopeOfPage(), purpose !== 'move');
  return typeof found === 'string' ? [`cannot click: ${found}`, true] : findId(found);
}

/**
 * Where the mouse is to go. It scrolls there if need be.
 * @param {Locator} locator
 * @param {Purpose} purpose
 * @returns {{ x: number, y: number, part: number[] } | Obstacle}
 */
function findPoint(locator, purpose) {
  const named = findElement(locator, purpose);
  if (typeof named !== 'number') return named;
  updateLayout(false);
  // The options of a list and some parts of an SVG image have no boxes here.
  const whole =
    isRendered(named) && !boundingRect(named)
      ? flatInclusiveAncestors(named).findLast((each) => tree.matches(each, 'svg, select'))
      : 0;
  const boxed = whole || flatSubtree(named).find((each) => boundingRect(each));
  const point = boxed && (purpose === 'click' ? pointForClick(boxed) : pointForMove(boxed, purpose === 'press'));
  const name = () => require('../scenario/locators.js').describe(locator);
  const [x, y] = point || formerPoints.get(locator) || [];
  if (x === undefined) {
    const reason = boxed ? 'lies outside the viewport, where no scrolling reaches' : 'is not displayed';
    return [`cannot click: ${name()} ${reason}. Add a step that shows it`, true];
  }
  const hit = typeof locator === 'string' || whole ? named : elementsUnder(PAGE, x, y, false)[0];
  if (hit !== named && !reaches(hit, named))
    return [`cannot click: ${name()} lies under ${describeHit(hit ?? PAGE)}`, true];
  return { x, y, part: whole ? [whole, named] : [0, 0] };
}

/** @param {Locator} locator @param {Purpose} purpose @returns {Obstacle | undefined} */
function moveOnto(locator, purpose) {
  const found = findPoint(locator, purpose);
  if (Array.isArray(found)) return found;
  if (typeof locator === 'string') formerPoints.set(locator, [found.x, found.y]);
  Object.assign(pointer, found);
  return undefined;
}

/** @param {number} hit */
function describeHit(hit) {
  const id = tree.nodeType(hit) === ELEMENT_NODE && tree.getAttribute(hit, 'id');
  return id ? `#${id}` : `<${tree.kindOf(hit)}>`;
}

/** @param {Locator} locator @param {number} hit */
function noteMissedPress(locator, hit) {
  const named = typeof locator === 'string' && tree.query(PAGE, locator);
  if (named && !reaches(hit, named))
    notice(`the press on '${locator}' went to ${describeHit(hit)}, which is what lies there.`);
}

module.exports = { findPoint, moveOnto, noteMissedPress, scopeOfPage, toLocator };
