'use strict';
// How a media element picks and fetches its resource: https://html.spec.whatwg.org/#loading-the-media-resource

const { decodeUtf8 } = require('#web/encoding.native');
const { unsupported } = require('#web/runtime.native');
const { internal } = require('#web/webidl.js');
const { domException } = require('../base/idl.js');
const { shared } = require('../base/shared.js');
const { delayLoad } = require('../loading/delays.js');
const { fetchResource } = require('../loading/resource.js');
const { evaluateMedia } = require('../style/cascade.native');
const { setNaturalSize } = require('../style/layout.native');
const { hasAttribute } = require('../tree/attributes.js');
const { edits } = require('../tree/mutations.js');
const { fireAt, pageOf, resolveUrl } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { nodeTable } = require('../tree/wrappers.js');
const { readHeader } = require('./media.native');
const { Player, STATES } = require('./player.js');
const { ERRORS, MediaError } = require('./records.js');
const { canPlayType } = require('./types.js');

const { NETWORK_EMPTY, NETWORK_IDLE, NETWORK_LOADING, NETWORK_NO_SOURCE, HAVE_METADATA } = STATES;
const UNREADABLE = 'PipelineStatus::DEMUXER_ERROR_COULD_NOT_OPEN: FFmpegDemuxer: open context failed';

class Loader {
  /** @type {Set<number> | null} The `source` elements that have been tried. Null if the `src` attribute is in use. */
  #tried = null;
  /** @type {(() => void) | null} The fetch that `preload="none"` holds back. */
  #deferred = null;
  #ignoresPreload = false;
  #endDelay = () => {};
  /** Counts the loads, so that the response to an earlier one is ignored. */
  #loads = 0;

  /** @param {number} element */
  constructor(element) {
    this.player = new Player(element, () => this.#endDelay());
  }

  get #sources() {
    return tree.childElements(this.player.element).filter((child) => tree.kindOf(child) === 'source');
  }

  load(ignoresPreload = false) {
    this.#loads++;
    [this.#tried, this.#deferred, this.#ignoresPreload] = [null, null, ignoresPreload];
    this.player.reset();
    this.#setSize(undefined);
    this.#selectResource();
  }

  /** A script wants it to play or to pause. */
  start(plays = true) {
    if (this.player.networkState === NETWORK_EMPTY) this.#selectResource();
    if (plays) this.preload();
  }

  preload() {
    this.#deferred?.();
  }

  /** It has been inserted, or its children have changed. */
  noteSources() {
    const { networkState, element } = this.player;
    const isNew = (/** @type {number} */ source) => !this.#tried?.has(source);
    if (networkState === NETWORK_EMPTY && (hasAttribute(element, 'src') || this.#sources.length > 0))
      this.#selectResource();
    else if (networkState === NETWORK_NO_SOURCE && this.#tried && this.#sources.some(isNew)) {
      this.player.networkState = NETWORK_LOADING;
      this.player.queueTask(() => this.#tryNextSource());
    }
  }

  #selectResource() {
    const { player } = this;
    if (pageOf(player.element)?.isClosed !== false) return;
    const endFormer = this.#endDelay;
    [player.networkState, this.#endDelay] = [NETWORK_NO_SOURCE, delayLoad()];
    endFormer();
    player.queueTask(() => {
      const src = tree.getAttribute(player.element, 'src');
      if (src === null && this.#sources.length === 0) return this.#stop(NETWORK_EMPTY);
      player.networkState = NETWORK_LOADING;
      player.queue('loadstart');
      this.#tried = src === null ? new Set() : null;
      const url = src && resolveUrl(src);
      if (url) this.#fetch(url, (message) => this.#fail(message));
      else if (src === null) this.#tryNextSource();
      else
        this.#fail(`MEDIA_ELEMENT_ERROR: ${src ? 'Media load rejected by URL safety check' : 'Empty src attribute'}`);
    });
  }

  /** @param {number} networkState */
  #stop(networkState) {
    this.player.networkState = networkState;
    this.#endDelay();
  }

  /** @param {string} message */
  #fail(message) {
    const { player } = this;
    player.error = new MediaError(internal, [ERRORS.MEDIA_ERR_SRC_NOT_SUPPORTED, message]);
    player.queue('error');
    player.settlePlayPromises(
      domException('NotSupportedError', 'Failed to load because no supported source was found.'),
    );
    this.#stop(NETWORK_NO_SOURCE);
  }

  #tryNextSource() {
    for (const source of this.#sources.filter((each) => !this.#tried?.has(each))) {
      this.#tried?.add(source);
      const [src, type, media] = ['src', 'type', 'media'].map((name) => tree.getAttribute(source, name));
      const url = src && (!type || canPlayType(type)) && (!media || evaluateMedia(media)[1]) && resolveUrl(src);
      const report = () => this.player.queueTask(() => fireAt(source, 'error'));
      if (url) return this.#fetch(url, () => (report(), this.#tryNextSource()));
      report();
    }
    this.#stop(NETWORK_NO_SOURCE);
  }

  /** @param {string} url @param {(message: string) => void} fail */
  #fetch(url, fail) {
    const [{ player }, load] = [this, this.#loads];
    const begin = () => {
      [this.#deferred, player.networkState] = [null, NETWORK_LOADING];
      fetchResource(url, 'response', ({ isFound, bytes }) => {
        if (load !== this.#loads) return;
        if (!isFound) return fail('MEDIA_ELEMENT_ERROR: Format error');
        if (decodeUtf8(bytes.subarray(0, 7)) === '#EXTM3U')
          unsupported('Playing an HLS playlist', 'have the scenario answer with a media file');
        player.networkState = NETWORK_IDLE;
        player.queue('progress', 'suspend');
        const header = readHeader(bytes);
        player.afterDecoding(() => (header ? this.#takeMetadata(...header) : fail(UNREADABLE)));
      });
    };
    player.currentSrc = url;
    const isWanted = this.#ignoresPreload || !player.paused || hasAttribute(player.element, 'autoplay');
    if (isWanted || !url.startsWith('http') || !tree.matches(player.element, '[preload=none i]')) return begin();
    this.#deferred = begin;
    player.queue('suspend');
    this.#stop(NETWORK_IDLE);
  }

  /** @param {number} duration @param {Player['size']} size */
  #takeMetadata(duration, size) {
    const { player } = this;
    [player.readyState, player.clock.duration] = [HAVE_METADATA, duration];
    this.#setSize(size);
    player.queue('durationchange', ...(player.isVideo ? ['resize'] : []), 'loadedmetadata');
    if (player.startPosition > 0) player.seek(player.startPosition);
    else player.afterDecoding(() => player.becomeReady());
    player.startPosition = 0;
  }

  /** @param {Player['size']} size */
  #setSize(size) {
    if (size === this.player.size) return;
    this.player.size = size;
    setNaturalSize(this.player.element, size);
    edits.markDirty();
  }
}

/** @type {Map<number, Loader>} By media element. */
const loaders = shared('media elements', nodeTable);

/** @param {number} element */
function loaderOf(element) {
  if (!loaders.has(element)) loaders.set(element, new Loader(element));
  return /** @type {Loader} */ (loaders.get(element));
}

/** @type {import('../tree/element-steps.js').ElementSteps} */
const steps = {
  adopted(element) {
    const isNew = !loaders.has(element);
    if (isNew) loaderOf(element).player.muted = hasAttribute(element, 'muted');
    if (hasAttribute(element, 'src')) loaderOf(element).load();
  },
  attributeChanged(element, name) {
    if (name === 'src' && hasAttribute(element, name)) loaderOf(element).load();
    else if (name === 'preload' && !tree.matches(element, '[preload=none i]')) loaderOf(element).preload();
  },
  childrenChanged: (element) => tree.kindOf(element) === 'source' || loaderOf(element).noteSources(),
  inserted(element) {
    const media = tree.kindOf(element) === 'source' ? tree.parent(element) : element;
    if (!['audio', 'video'].includes(tree.kindOf(media))) return;
    loaderOf(media).noteSources();
    loaderOf(media).player.autoplay();
  },
  removed(element) {
    const player = loaders.get(element)?.player;
    if (player?.paused === false)
      player.queueTask(
        () => tree.isConnected(element) || player.pause('because the media was removed from the document'),
      );
  },
};

module.exports = { loaderOf, steps };
