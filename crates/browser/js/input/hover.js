'use strict';
// What the mouse is over, and the boundary events when that changes: https://w3c.github.io/uievents/#events-mouseevent-event-order

const { hasListeners } = require('#web/events.js');
const { controlOf } = require('../controls/kinds.js');
const { pointer } = require('../events/pointer-capture.js');
const { inEachFrame, requestFrame } = require('../rendering/update.js');
const { elementsUnder } = require('../style/geometry.js');
const { layOutUntraced, moves } = require('../style/layout.native');
const { flatInclusiveAncestors } = require('../tree/components.native');
const { whenObservable } = require('../tree/feature-use.js');
const { edits } = require('../tree/mutations.js');
const { page, pageOf, requireFor, windowsInOrder } = require('../tree/page.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { ELEMENT_NODE, PAGE, wrap, wrapOrNull } = require('../tree/wrappers.js');
const { pointIn } = require('./mouse-events.js');

/** @typedef {number[][]} Path For each document from the top one inwards, an element and its ancestors. */

/** @type {{ pointer: Path, mouse: Path }} Where the last pointer event and the last mouse event put the mouse. */
const lastPaths = { pointer: [], mouse: [] };
/** @type {number | null} What `countMoves` gave at the last hit test. Null until the mouse is first used. */
let movesSeen = null;

/** @type {typeof import('./mouse-events.js').send} For a node in any window. */
const send = (node, type, init) => requireFor(node, 'browser/input/mouse-events.js').send(node, type, init);

/** @param {number} element @returns {Path} */
function pathTo(element) {
  const frame = pageOf(element)?.frameElement;
  return [...(frame ? pathTo(frame) : []), flatInclusiveAncestors(element)];
}

/** @returns {number} the topmost element under the mouse, within iframes too */
function hitTest(content = page) {
  const [x, y] = pointIn(content);
  const [element = content.document] = elementsUnder(content.document, x, y, false);
  if (element === pointer.part[0] && tree.contains(element, pointer.part[1])) return pointer.part[1];
  const inner = content.children.find((child) => child.frameElement === element);
  const found = inner ? hitTest(inner) : element;
  return found === inner?.document ? element : found;
}

/** @param {Path} path The elements that are hovered or active with it: a label passes both on to its control. */
function withLabelledControls(path) {
  const elements = path.flat();
  return [...elements, ...elements.map((each) => tree.kindOf(each) === 'label' && controlOf(each))].filter(Boolean);
}

/** @param {number} element */
function setActive(element) {
  state.setPressed(element ? /** @type {number[]} */ (withLabelledControls(pathTo(element))) : []);
  edits.markDirty();
}

/**
 * @param {string} device
 * @param {number[]} former Within one document, as is `next`.
 * @param {number[]} next
 * @param {boolean} wasRemoved The first of `former` has left the page since.
 */
function fireBoundaryEvents(device, former, next, wasRemoved) {
  const [leaving, entering] = [next[0], former[0]].map((other) => ({ relatedTarget: wrapOrNull(other) }));
  /** @type {(ancestors: number[], others: number[], type: string) => number[]} Chromium ignores the window's listeners. */
  const only = (ancestors, others, type) =>
    ancestors.some((node) => hasListeners(wrap(node), type))
      ? ancestors.filter((node) => !others.includes(node) && tree.nodeType(node) === ELEMENT_NODE)
      : [];
  if (former[0] && !wasRemoved) send(former[0], `${device}out`, leaving);
  for (const node of only(former, next, `${device}leave`)) send(node, `${device}leave`, leaving);
  if (next[0]) send(next[0], `${device}over`, entering);
  for (const node of only(next, former, `${device}enter`).reverse()) send(node, `${device}enter`, entering);
}

/**
 * @param {number} element 0 for none.
 * @param {(keyof typeof lastPaths)[]} [devices]
 */
function hover(element, devices = ['pointer', 'mouse']) {
  const next = element ? pathTo(element) : [];
  const changes = devices.map((device) => {
    // An element that has been removed is no longer hovered, even if it has been put back.
    const left = lastPaths[device].map((ancestors) => ancestors.filter(state.isHovered));
    const change = { device, former: lastPaths[device], left };
    lastPaths[device] = next;
    return change;
  });
  if (element && state.setHovered(/** @type {number[]} */ (withLabelledControls(next)))) edits.markDirty();
  for (const { device, former, left } of changes) {
    const isSame = (/** @type {number} */ depth) => left[depth][0] === former[depth][0];
    const fork = former.findIndex((ancestors, depth) => ancestors[0] !== next[depth]?.[0] || !isSame(depth));
    const start = fork < 0 ? former.length : fork;
    for (let depth = former.length - 1; depth > start; depth--)
      fireBoundaryEvents(device, left[depth], [], !isSame(depth));
    if (start < former.length) fireBoundaryEvents(device, left[start], next[start] ?? [], !isSame(start));
    for (const ancestors of next.slice(start + Number(start < former.length)))
      fireBoundaryEvents(device, [], ancestors, false);
  }
}

const countMoves = () => windowsInOrder().reduce((sum, each) => sum + moves(each.document), 0);
const hovered = () => lastPaths.mouse.at(-1)?.[0] ?? 0;

/** The element that the mouse's events go to. */
function target() {
  const element = pointer.captureTarget || hitTest();
  if (movesSeen === null) whenObservable('hover', followLayout);
  movesSeen = countMoves();
  return element;
}

/** Chromium repeats its hit test at the start of a frame, if there has been a layout or a scroll since the last. */
function followLayout() {
  const isStale = () => movesSeen !== countMoves() || !state.isHovered(hovered());
  const hasMoved = () => !pointer.isDragging && !pointer.captureTarget && hitTest() !== hovered();
  inEachFrame('hover', () => !pointer.isDragging && isStale() && hover(target()));
  // Until a button has been pressed, Chromium waits for something else to ask for that frame.
  inEachFrame('painted', () => hasMoved() && pointer.hasPressed && isStale() && requestFrame());
  require('../rendering/preview.js').requestFrameIf(() => {
    const wasStale = isStale();
    for (const { document } of windowsInOrder()) layOutUntraced(document);
    return hasMoved() && (wasStale || (pointer.hasPressed && isStale()));
  });
}

/** @param {number[]} ancestors */
const nearestInPage = (ancestors) => ancestors.find(tree.isInPage) ?? PAGE;

module.exports = { hitTest, hover, nearestInPage, pathTo, send, setActive, target };
