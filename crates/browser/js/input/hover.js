'use strict';
// What the mouse is over, and the boundary events when that changes: https://w3c.github.io/uievents/#events-mouseevent-event-order

const { hasListeners } = require('#web/events.js');
const { controlOf } = require('../controls/kinds.js');
const { pointer } = require('../events/pointer-capture.js');
const { addStep, requestFrame } = require('../rendering/update.js');
const { elementsUnder } = require('../style/geometry.js');
const { layOutUntraced, moves } = require('../style/layout.native');
const { flatLineage } = require('../tree/components.native');
const { whenObservable } = require('../tree/feature-use.js');
const { edits } = require('../tree/mutations.js');
const { page, pageOf, requireFor, windowsInOrder } = require('../tree/page.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { PAGE, wrap, wrapOrNull } = require('../tree/wrappers.js');
const { pointIn } = require('./mouse-events.js');

/** @typedef {number[][]} Path For each document from the top one inwards, an element and its ancestors. */

/** @type {{ pointer: Path, mouse: Path }} What each kind of event last told the page that the mouse is over. */
const told = { pointer: [], mouse: [] };
/** @type {number | null} What `countMoves` gave when the mouse last looked. Null until the mouse has come. */
let movesSeen = null;

/** @type {typeof import('./mouse-events.js').send} For a node in any window. */
const send = (node, type, init) => requireFor(node, 'browser/input/mouse-events.js').send(node, type, init);

/** @param {number} element @returns {Path} */
function pathTo(element) {
  const frame = pageOf(element)?.frameElement;
  return [...(frame ? pathTo(frame) : []), flatLineage(element)];
}

/** @returns {number} the topmost element under the mouse, within iframes too */
function hitTest(shown = page) {
  const [x, y] = pointIn(shown);
  const [element = shown.document] = elementsUnder(shown.document, x, y, false);
  if (element === pointer.part[0] && tree.contains(element, pointer.part[1])) return pointer.part[1];
  const inner = shown.children.find((child) => child.frameElement === element);
  const found = inner ? hitTest(inner) : element;
  return found === inner?.document ? element : found;
}

/** @param {Path} path The elements that are hovered or active with it: a label passes both on to its control. */
function inState(path) {
  const elements = path.flat();
  return [...elements, ...elements.map((each) => tree.kindOf(each) === 'label' && controlOf(each))].filter(Boolean);
}

/** @param {number} element */
function setActive(element) {
  state.setPressed(element ? /** @type {number[]} */ (inState(pathTo(element))) : []);
  edits.changed();
}

/**
 * @param {string} device
 * @param {number[]} former Within one document, as is `next`.
 * @param {number[]} next
 * @param {boolean} wasRemoved The first of `former` has left the page since.
 */
function cross(device, former, next, wasRemoved) {
  const [leaving, entering] = [next[0], former[0]].map((other) => ({ relatedTarget: wrapOrNull(other) }));
  /** @type {(lineage: number[], others: number[], type: string) => number[]} Chromium asks no window for listeners. */
  const only = (lineage, others, type) =>
    lineage.some((node) => hasListeners(wrap(node), type))
      ? lineage.filter((node) => !others.includes(node) && tree.nodeType(node) === 1)
      : [];
  if (former[0] && !wasRemoved) send(former[0], `${device}out`, leaving);
  for (const node of only(former, next, `${device}leave`)) send(node, `${device}leave`, leaving);
  if (next[0]) send(next[0], `${device}over`, entering);
  for (const node of only(next, former, `${device}enter`).reverse()) send(node, `${device}enter`, entering);
}

/**
 * @param {number} element 0 for none.
 * @param {(keyof typeof told)[]} [devices]
 */
function hover(element, devices = ['pointer', 'mouse']) {
  const next = element ? pathTo(element) : [];
  const changes = devices.map((device) => {
    // An element that has been removed is no longer hovered, even if it has been put back.
    const left = told[device].map((lineage) => lineage.filter(state.isHovered));
    const change = { device, former: told[device], left };
    told[device] = next;
    return change;
  });
  if (element && state.setHovered(/** @type {number[]} */ (inState(next)))) edits.changed();
  for (const { device, former, left } of changes) {
    const isSame = (/** @type {number} */ depth) => left[depth][0] === former[depth][0];
    const fork = former.findIndex((lineage, depth) => lineage[0] !== next[depth]?.[0] || !isSame(depth));
    const start = fork < 0 ? former.length : fork;
    for (let depth = former.length - 1; depth > start; depth--) cross(device, left[depth], [], !isSame(depth));
    if (start < former.length) cross(device, left[start], next[start] ?? [], !isSame(start));
    for (const lineage of next.slice(start + Number(start < former.length))) cross(device, [], lineage, false);
  }
}

const countMoves = () => windowsInOrder().reduce((sum, each) => sum + moves(each.document), 0);
const hovered = () => told.mouse.at(-1)?.[0] ?? 0;

/** The element that the mouse's events go to. */
function target() {
  const element = pointer.holder || hitTest();
  if (movesSeen === null) whenObservable('hover', followLayout);
  movesSeen = countMoves();
  return element;
}

/** Chromium looks again at the start of a frame, if a layout or a scroll has come since it last did. */
function followLayout() {
  const isStale = () => movesSeen !== countMoves() || !state.isHovered(hovered());
  const hasMoved = () => !pointer.isDragging && !pointer.holder && hitTest() !== hovered();
  addStep('hover', () => !pointer.isDragging && isStale() && hover(target()));
  // Until a button has been pressed, Chromium waits for something else to ask for that frame.
  addStep('painted', () => hasMoved() && pointer.hasPressed && isStale() && requestFrame());
  require('../rendering/preview.js').requestFrameIf(() => {
    const wasStale = isStale();
    for (const { document } of windowsInOrder()) layOutUntraced(document);
    return hasMoved() && (wasStale || (pointer.hasPressed && isStale()));
  });
}

/** @param {number[]} lineage */
const nearestInPage = (lineage) => lineage.find(tree.isInPage) ?? PAGE;

module.exports = { hitTest, hover, nearestInPage, pathTo, send, setActive, target };
