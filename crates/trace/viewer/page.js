// The page as it was last painted, beside the page as it is now.

import { make, section } from 'viewer/elements.js';
import { countUpTo } from 'viewer/run.js';

/** @import { Run } from './run.js' */
/** @import { Panel } from './types.js' */

const CHANGES_PER_SNAPSHOT = 256;
const LONGEST_MARKUP = 50_000;

/** Returns a function that gives the markup after a number of changes. @param {Run} run */
function history(run) {
  const snapshots = [''];
  return (/** @type {number} */ count) => {
    const nearest = Math.min(Math.floor(count / CHANGES_PER_SNAPSHOT), snapshots.length - 1);
    let markup = snapshots[nearest];
    for (let done = nearest * CHANGES_PER_SNAPSHOT; done < count;) {
      const [from, removed, inserted] = run.data.changes[done++];
      markup = markup.slice(0, from) + inserted + markup.slice(from + removed);
      if (done % CHANGES_PER_SNAPSHOT === 0) snapshots[done / CHANGES_PER_SNAPSHOT] = markup;
    }
    return markup;
  };
}

/** @param {string} name @param {string} title @param {HTMLElement[]} tools */
function pane(name, title, ...tools) {
  // With an empty sandbox no script runs, and the viewer's policy, which the frame inherits, lets nothing load.
  const frame = make('iframe', { sandbox: '', title, inert: true });
  const text = make('pre');
  let shown = '';
  return {
    element: section(name, title, make('div', {}, frame, text), ...tools),
    /** @param {string} markup */
    show(markup) {
      if (markup === shown) return;
      shown = markup;
      // A link could still open a connection ahead of time, and a blocked script would log an error.
      const inert = new DOMParser().parseFromString(markup, 'text/html');
      for (const element of inert.querySelectorAll('script, link, meta, base, iframe, object, embed')) element.remove();
      frame.setAttribute('srcdoc', `<!doctype html>${inert.documentElement.outerHTML}`);
      text.textContent = inert.body.innerHTML.trim().slice(0, LONGEST_MARKUP);
    },
  };
}

/** @param {Run} run @returns {Panel} */
export function pagePanel(run) {
  const toggle = make('input', { type: 'checkbox', onchange: () => element.classList.toggle('as-markup') });
  const isStale = make('span.stale', {}, 'not yet painted');
  const painted = pane('painted', 'On screen', make('label.detail', {}, toggle, 'markup'));
  const present = pane('present', 'DOM now', isStale);
  const element = make('div.page', {}, painted.element, present.element);
  const markupAfter = history(run);
  return {
    element,
    show({ at }) {
      const paint = run.paints[countUpTo(run.paints, at) - 1] ?? -1;
      const [then, now] = [paint, at].map((event) => markupAfter(countUpTo(run.changes, event)));
      painted.show(then);
      present.show(now);
      isStale.hidden = then === now;
    },
  };
}
