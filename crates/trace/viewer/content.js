// A trace or the outcomes of a search, whichever there is.

import { showRaces } from 'viewer/races.js';
import { Run } from 'viewer/run.js';
import { viewer } from 'viewer/viewer.js';

/** @import { Content, Hooks } from './types.js' */

/**
 * Gives the viewer that is shown, or the second of two. It does not move the focus.
 * @param {HTMLElement} parent @param {Content} content @param {Hooks} [hooks] For a trace.
 */
export function showContent(parent, content, hooks) {
  if ('races' in content) return showRaces(parent, content.races);
  const shown = viewer(new Run(content.trace), content.trace.title, hooks);
  parent.replaceChildren(shown.element);
  shown.goTo(0);
  return shown;
}

/** What the page was written with. */
export const readData = () => JSON.parse(document.getElementById('data')?.textContent ?? '');
