'use strict';
// https://html.spec.whatwg.org/#updating-the-image-data

const { decodeUtf8 } = require('#web/encoding.native');
const { queueMicrotask } = require('#web/runtime.native');
const { shared } = require('../base/shared.js');
const { imageSize, setNaturalSize } = require('../style/layout.native');
const { queueTask } = require('../tasks.native');
const { edits } = require('../tree/mutations.js');
const { fireAt, pageOf, resolveUrl } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { nodeTable } = require('../tree/wrappers.js');
const { delayLoad } = require('./delays.js');
const { fetchResource } = require('./resource.js');

/**
 * @typedef {[width: number, height: number]} Size
 * @typedef {{ url: string, size?: Size, isPending: boolean, endDelay: () => void, watchers: (() => void)[] }} ImageRequest
 */

/** @type {Map<number, ImageRequest>} */
const requests = shared('image requests', nodeTable);
/** @type {Map<string, Size>} The list of available images: those that this page has loaded, by URL. */
const available = new Map();

/** @param {number} image @returns {string | null} the candidate for a screen of ordinary density */
function sourceOf(image) {
  const candidates = (tree.getAttribute(image, 'srcset') ?? '').split(/,\s+/).map((each) => each.trim().split(/\s+/));
  const plain = candidates.find(([url, descriptor = '1x']) => url && descriptor === '1x');
  return plain?.[0] ?? tree.getAttribute(image, 'src') ?? (candidates[0][0] || null);
}

/** @param {import('./resource.js').Resource} resource @returns {Size | undefined} */
function measure({ type, bytes, isFound }) {
  if (!isFound) return undefined;
  if (!type.startsWith('image/svg')) return imageSize(bytes);
  const tag = /<svg\b[^>]*/.exec(decodeUtf8(bytes))?.[0];
  const length = (/** @type {string} */ name) =>
    parseFloat(new RegExp(`\\s${name}=["']([^"'%]*)["']`).exec(tag ?? '')?.[1] ?? '');
  return tag ? [length('width') || 300, length('height') || 150] : undefined;
}

/** @param {number} image A page has come to own it, or its source has changed. */
function update(image) {
  const [source, former] = [sourceOf(image), requests.get(image)];
  former?.endDelay();
  requests.delete(image);
  former?.watchers.splice(0).forEach((watcher) => watcher());
  if (source === null) return setNaturalSize(image, undefined);
  const url = (source && resolveUrl(source)) || '';
  const size = available.get(url);
  /** @type {ImageRequest} */
  const request = { url, size, isPending: !size && url !== '', endDelay: delayLoad(), watchers: [] };
  requests.set(image, request);
  if (size) setNaturalSize(image, size);
  const finish = (/** @type {Size | undefined} */ found) => {
    if (requests.get(image) !== request) return;
    Object.assign(request, { size: found, isPending: false });
    if (found) available.set(url, found);
    setNaturalSize(image, found);
    edits.markDirty();
    request.watchers.splice(0).forEach((watcher) => watcher());
    fireAt(image, found ? 'load' : 'error');
    request.endDelay();
  };
  // Only the last source that a script sets is fetched.
  queueMicrotask(() => {
    if (requests.get(image) !== request || pageOf(image)?.isClosed !== false) return request.endDelay();
    if (tree.getAttribute(image, 'loading') === 'lazy') request.endDelay();
    if (request.isPending) fetchResource(url, 'image', (resource) => finish(measure(resource)));
    else queueTask('dom-manipulation', () => finish(size));
  });
}

/** @type {import('../tree/element-steps.js').ElementSteps} */
const steps = { adopted: update, attributeChanged: update };

module.exports = { requests, steps };
