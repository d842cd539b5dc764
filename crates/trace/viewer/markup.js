// A page's markup: what it was at each moment, and a copy of it that can do nothing.

/** @import { Run } from './run.js' */

const CHANGES_PER_SNAPSHOT = 256;

/** Returns a function that gives the markup after a number of changes. @param {Run} run */
export function history(run) {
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

/** The root element and the body, without what would run or connect. @param {string} markup */
export function inertCopy(markup) {
  const parsed = new DOMParser().parseFromString(markup, 'text/html');
  // An element's name can hide a member of its document.
  const root = /** @type {HTMLElement} */ (Reflect.get(Document.prototype, 'documentElement', parsed));
  for (const element of root.querySelectorAll('script, link, meta, base, iframe, frame, object, embed'))
    element.remove();
  return { root, body: root.querySelector('body') ?? root };
}

/** A selector that matches `element` first: its id, or else the way to it from one. @param {Element} element @returns {string} */
export function selectorOf(element) {
  // Not `id`, which in a form may be a field of that name.
  const id = element.getAttribute('id');
  const [byId, tag, parent] = [id && `#${CSS.escape(id)}`, CSS.escape(element.localName), element.parentElement];
  if (byId && element.closest(':root')?.querySelector(byId) === element) return byId;
  if (!parent || tag === 'body') return tag;
  const alike = [...parent.querySelectorAll(`:scope > ${tag}`)];
  return `${selectorOf(parent)} > ${tag}${alike.length > 1 ? `:nth-of-type(${alike.indexOf(element) + 1})` : ''}`;
}
