// A trace or the outcomes of a search, whichever there is.

import { showRaces } from 'viewer/races.js';
import { Run } from 'viewer/run.js';
import { viewer } from 'viewer/viewer.js';

/** @param {HTMLElement} parent @param {import('./types.js').Content} content */
export function showContent(parent, content) {
  if ('races' in content) return showRaces(parent, content.races);
  const { element, goTo } = viewer(new Run(content.trace), content.trace.title);
  parent.replaceChildren(element);
  goTo(0);
  element.focus();
}

/** What the page was written with. */
export const readData = () => JSON.parse(document.getElementById('data')?.textContent ?? '');
