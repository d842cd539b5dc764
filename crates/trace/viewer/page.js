// The page as it was last painted, beside the page as it is now.

import { make, nothing, section } from 'viewer/elements.js';
import { history, inertCopy, selectorOf } from 'viewer/markup.js';
import { countUpTo } from 'viewer/run.js';

/** @import { Run } from './run.js' */
/** @import { Hooks, Panel } from './types.js' */

const LONGEST_MARKUP = 50_000;
/** A page that has changed more often than this is taken to have shown something. */
const CHANGES_OF_A_BLANK_PAGE = 8;

/** @param {HTMLIFrameElement} frame @param {MouseEvent} event */
function elementUnder(frame, { clientX, clientY }) {
  const { left, top } = frame.getBoundingClientRect();
  // Nothing inert is ever hit.
  frame.inert = false;
  const hit = frame.contentDocument?.elementFromPoint(clientX - left, clientY - top);
  frame.inert = true;
  return hit;
}

/**
 * @param {string} name @param {string} title @param {string} whenEmpty @param {HTMLElement} tool
 * @param {((selector: string) => void) | undefined} onClick
 */
function pane(name, title, whenEmpty, tool, onClick) {
  // No script runs in this sandbox, and the viewer's policy, which the frame inherits, lets nothing load.
  const properties = { sandbox: 'allow-same-origin', title, inert: true, srcdoc: '<!doctype html>', onload: draw };
  const frame = /** @type {HTMLIFrameElement} */ (make('iframe', properties));
  const [text, empty, drawing] = [make('pre'), nothing(whenEmpty), make('div.drawing', {}, frame)];
  let shown = '';

  // The frame is filled in place. Each new `srcdoc` would be an entry in the browser's history.
  function draw() {
    const [{ root, body }, inner] = [inertCopy(shown), frame.contentDocument];
    text.textContent = body.innerHTML.trim().slice(0, LONGEST_MARKUP);
    [empty.hidden, drawing.hidden] = [shown !== '', shown === ''];
    if (!inner) return;
    Reflect.get(Document.prototype, 'documentElement', inner)?.replaceWith(root);
    // The pane scrolls, since an inert frame cannot.
    frame.style.cssText = '';
    if (root.scrollWidth > frame.clientWidth) frame.style.width = `${root.scrollWidth}px`;
    if (root.scrollHeight > frame.clientHeight) frame.style.height = `${root.scrollHeight}px`;
  }

  if (onClick) {
    drawing.classList.add('clickable');
    drawing.title = 'Click to add a click at this moment';
    drawing.onclick = (event) => {
      const hit = elementUnder(frame, event);
      if (hit) onClick(selectorOf(hit));
    };
  }
  return {
    element: section(name, title, make('div', {}, empty, drawing, text), tool),
    /** @param {string} markup */
    show(markup) {
      if (markup === shown) return;
      shown = markup;
      draw();
    },
  };
}

/** Nothing for Node, and for a page that holds only scripts. @param {Run} run @param {Hooks} hooks @returns {Panel | undefined} */
export function pagePanel(run, { onPageClick }) {
  const markupAfter = history(run);
  /** @param {unknown} _ @param {number} index */
  const isBlank = (_, index) => inertCopy(markupAfter(index + 1)).body.innerHTML.trim() === '';
  if (run.changes.length <= CHANGES_OF_A_BLANK_PAGE && run.changes.every(isBlank)) return undefined;

  let shownAt = 0;
  const onClick = onPageClick && ((/** @type {string} */ selector) => onPageClick(selector, shownAt));
  const toggle = make('input', { type: 'checkbox', onchange: () => element.classList.toggle('as-markup') });
  const isStale = make('span.stale', {}, 'not painted');
  const painted = pane(
    'painted',
    'On screen',
    'Nothing is painted yet.',
    make('label.detail', {}, toggle, 'markup'),
    onClick,
  );
  const present = pane('present', 'DOM now', 'Nothing is parsed yet.', isStale, onClick);
  const element = make('div.page', {}, painted.element, present.element);
  return {
    element,
    show({ at }) {
      const paint = run.paints[countUpTo(run.paints, (shownAt = at)) - 1] ?? -1;
      const [then, now] = [paint, at].map((event) => markupAfter(countUpTo(run.changes, event)));
      painted.show(then);
      present.show(now);
      isStale.hidden = then === now;
    },
  };
}
