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
  const sendDrag = (element, type) =>
    send(element, type, { dataTransfer, cancelable: type !== 'dragleave' && type !== 'dragend' });
  if (!sendDrag(source, 'dragstart') || !tree.isInPage(source)) return null;
  Object.assign(pointer, { isDragging: true, pendingCapture: 0, captureTarget: 0 });
  send(hitTest(), 'pointercancel', { cancelable: false });
  hover(0, ['pointer']);
  const allowed = dataTransfer.effectAllowed.toLowerCase().replace(/^(all|uninitialized)$/, 'copymovelink');
  const defaultEffect =
    allowed === 'copymovelink' ? 'copy' : ['move', 'link', 'copy'].find((each) => allowed.includes(each));
  /** @param {number} element @param {string} type @returns {boolean} whether it would take the drop */
  const acceptsDrop = (element, type) => {
    dataTransfer.dropEffect = defaultEffect ?? 'none';
    return !sendDrag(element, type) && dataTransfer.dropEffect !== 'none' && allowed.includes(dataTransfer.dropEffect);
  };
  sendDrag(source, 'drag');
  const zone = hitTest();
  acceptsDrop(zone, 'dragenter');
  return () => {
    const last = hitTest();
    if (last !== zone) {
      acceptsDrop(last, 'dragenter');
      sendDrag(zone, 'dragleave');
    }
    if (acceptsDrop(last, 'dragover')) {
      sendDrag(last, 'drop');
    } else {
      dataTransfer.dropEffect = 'none';
      sendDrag(source, 'drag');
      sendDrag(last, 'dragleave');
    }
    Object.assign(pointer, { isDragging: false, buttons: 0 });
    setActive(0);
    sendDrag(source, 'dragend');
  };
}

module.exports = { startDrag };
