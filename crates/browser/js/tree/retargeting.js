'use strict';
// What a node or an event shows of the shadow trees around it: https://dom.spec.whatwg.org/#retarget

const components = require('./components.native');
const { pageOf } = require('./page.js');
const tree = require('./tree.native');
const { findId, wrap } = require('./wrappers.js');

/** @param {number} node @param {number} viewer The node whose view counts, or 0 for a window. */
function retarget(node, viewer) {
  if (!components.hasShadowRoots()) return node;
  const visible = viewer ? components.shadowInclusiveAncestors(viewer) : [];
  for (;;) {
    const root = components.rootOf(node);
    if (!components.shadowHost(root) || visible.includes(root)) return node;
    node = components.shadowHost(root);
  }
}

/** @param {number} node @param {number} viewer */
function isHiddenFrom(node, viewer) {
  const visible = viewer ? components.shadowInclusiveAncestors(viewer) : [];
  const isClosed = (/** @type {number} */ each) => components.shadowHost(each) && components.shadowOptions(each).closed;
  return components.shadowInclusiveAncestors(node).some((each) => isClosed(each) && !visible.includes(each));
}

/** @param {number} node */
const isInShadow = (node) => node !== 0 && components.shadowHost(components.rootOf(node)) !== 0;

/** @type {NonNullable<import('#web/events.js').EventTree['routeOf']>} */
function routeOf(target, { type, composed }, relatedTarget) {
  const [origin, related] = [findId(target), findId(relatedTarget)];
  /** @type {number[]} With 0 for the window. */
  const nodes = [];
  const home = components.rootOf(origin);
  const isWithinOneHost = (/** @type {number} */ node) =>
    related && origin !== related && retarget(origin, node) === retarget(related, node);
  for (let node = origin; node && !isWithinOneHost(node);) {
    nodes.push(node);
    if (node === pageOf(node)?.document && type !== 'load') nodes.push(0);
    node =
      components.assignedSlot(node) ||
      tree.parent(node) ||
      (node === home && !composed ? 0 : components.shadowHost(node));
  }
  const objectOf = (/** @type {number} */ node) => (node ? wrap(node) : /** @type {object} */ (pageOf(origin)?.window));
  const stops = nodes.map((node) => ({
    current: objectOf(node),
    target: wrap(retarget(origin, node)),
    relatedTarget: related ? wrap(retarget(related, node)) : relatedTarget,
    isInShadow: isInShadow(node),
    path: () => nodes.filter((each) => !each || !isHiddenFrom(each, node)).map(objectOf),
  }));
  const last = stops.at(-1);
  const staysHidden = !last || isInShadow(findId(last.target)) || isInShadow(findId(last.relatedTarget));
  return { stops, afterwards: staysHidden ? { target: null, relatedTarget: last ? null : relatedTarget } : last };
}

module.exports = { isInShadow, retarget, routeOf };
