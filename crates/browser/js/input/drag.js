'use strict';
// Dragging what is draggable, in Chromium's order of events: https://html.spec.whatwg.org/#drag-and-drop-processing-model

const { DataTransfer } = require('../controls/files.js');
const { pointer } = require('../events/pointer-capture.js');
const { resolveUrl } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { hitTest, hover, send, setActive } = require('./hover.js');

/**
 * @param {number} source
 * @returns {(() => void) | null} what ends the drag when the button is released. Null if the page forbids it.
 */
function startDrag(source) {
  const dataTransfer = Object.assign(new DataTransfer(), { effectAllowed: 'uninitialized' });
  const address = tree.getAttribute(source, { a: 'href', img: 'src' }[tree.kindOf(source)] ?? '');
  for (const type of address === null ? [] : ['text', 'url'])
    dataTransfer.setData(type, resolveUrl(address ?? '') ?? '');
  /** @param {number} element @param {string} type */
  const tell = (element, type) =>
    send(element, type, { dataTransfer, cancelable: type !== 'dragleave' && type !== 'dragend' });
  if (!tell(source, 'dragstart') || !tree.isInPage(source)) return null;
  Object.assign(pointer, { isDragging: true, wanted: 0, holder: 0 });
  send(hitTest(), 'pointercancel', { cancelable: false });
  hover(0, ['pointer']);
  const allowed = dataTransfer.effectAllowed.toLowerCase().replace(/^(all|uninitialized)$/, 'copymovelink');
  const usual = allowed === 'copymovelink' ? 'copy' : ['move', 'link', 'copy'].find((each) => allowed.includes(each));
  /** @param {number} element @param {string} type @returns {boolean} whether it would take the drop */
  const offer = (element, type) => {
    dataTransfer.dropEffect = usual ?? 'none';
    return !tell(element, type) && dataTransfer.dropEffect !== 'none' && allowed.includes(dataTransfer.dropEffect);
  };
  tell(source, 'drag');
  const zone = hitTest();
  offer(zone, 'dragenter');
  return () => {
    const last = hitTest();
    if (last !== zone) {
      offer(last, 'dragenter');
      tell(zone, 'dragleave');
    }
    if (offer(last, 'dragover')) {
      tell(last, 'drop');
    } else {
      dataTransfer.dropEffect = 'none';
      tell(source, 'drag');
      tell(last, 'dragleave');
    }
    Object.assign(pointer, { isDragging: false, buttons: 0 });
    setActive(0);
    tell(source, 'dragend');
  };
}

module.exports = { startDrag };
